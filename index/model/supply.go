package model

// Upstream is where others can fetch a repository. It is the zero value where there is no remote, or that is a folder.
type Upstream struct {
	// URL is without credentials.
	URL string
	// GitHub is "owner/repo" for a repository on github.com.
	GitHub string
	// Ref is the one that the source was given with.
	Ref string
	// Folder is where the source lies in the repository; "" at the top.
	Folder string
}

// Offer is a marketplace's entry for a plugin.
type Offer struct {
	Marketplace *Item
	// Entry is the name to install, which may differ from the plugin's own.
	Entry string
	// Pin is the ref or commit at which the entry takes another repository, if any.
	Pin string
	// Dependencies are written as "name" or "name@marketplace".
	Dependencies []string
}

// Package holds the files of an item, as they may be handed to others.
type Package struct {
	Files []PackedFile
	// Withheld counts the files and folders that are personal, excluded or ignored by git.
	Withheld int
}

// PackedFile is a file of an item, as it may be handed to others.
type PackedFile struct {
	// Path is from a skill's folder. It is "" for the item's own file.
	Path       string
	Data       []byte
	Executable bool
	// Omitted says why there is no Data, if so.
	Omitted string
}
