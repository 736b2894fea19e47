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
