package impact

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
)

var (
	// searchedExtensions are those of the files that can instruct a model or run something. Files with mediaExtensions are never searched.
	searchedExtensions = strings.Fields(".md .mdx .sh .bash .zsh .ps1 .py .rb .js .mjs .cjs .ts .json .yaml .yml .toml")
	mediaExtensions    = strings.Fields(
		".png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .mp3 .mp4 .wav .ttf .otf .woff .woff2 .docx .pptx .xlsx")

	errUnmasked = errors.New("it is not valid JSON, so its secrets cannot be masked")
)

// File is a file that holds a name, or that may hold it and cannot be searched.
type File struct {
	Path string
	// Owner is the item that the file belongs to, if there is one.
	Owner *model.Item
	// Text has its secrets masked.
	Text string
	// Err says why the file cannot be searched.
	Err error
}

// FilesNaming scans a repository for the files that hold one of some names as a whole word, in any letter case.
// It also returns the files that cannot be read. The result is sorted by path.
func FilesNaming(repo *reading.Repo, names []string) []File {
	if repo == nil || len(names) == 0 {
		return nil
	}
	names = normalize(slices.Clone(names))
	matches := func(text string) bool { return len(occurrences(appendLower(nil, text), names)) > 0 }
	indexed := indexedFiles(repo)
	onDisk := scanDisk(repo, indexed, matches)
	found := append(slices.DeleteFunc(indexed, func(f File) bool { return !matches(f.Text) }), onDisk...)
	slices.SortFunc(found, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return found
}

// scanDisk searches the files whose text the index does not keep. Masking is slow, so only a file that matches is masked.
func scanDisk(repo *reading.Repo, indexed []File, matches func(text string) bool) []File {
	if len(repo.Catalog.Items)+len(repo.Catalog.Settings) == 0 {
		return nil
	}
	tree, err := repo.Open()
	if err != nil {
		return []File{{Path: ".", Err: source.Cause(err)}}
	}
	defer tree.Close()
	files := listOnDisk(repo, tree, indexed)
	parallel.Each(len(files), func(i int) {
		f := &files[i]
		real, isDir, err := tree.Resolve(f.Path)
		if err != nil || isDir || tree.Excluded(real, false) {
			return
		}
		data, err := tree.Read(real)
		if errors.Is(err, fs.ErrNotExist) || !source.IsUTF16(data) && bytes.IndexByte(data, 0) >= 0 {
			return // The file is gone, or it is binary.
		}
		text, _ := source.Text(data)
		masked, isJSON := repo.Catalog.Sources[real]
		switch {
		case err != nil:
			f.Err = err
		case !matches(text):
		case isJSON && masked == "":
			f.Err = errUnmasked
		default:
			f.Text, f.Err = repo.ReadText(f.Path)
		}
	})
	return slices.DeleteFunc(files, func(f File) bool { return f.Text == "" && f.Err == nil })
}

// indexedFiles lists the files whose text the index keeps: definitions, their supporting Markdown, settings and manifests.
func indexedFiles(repo *reading.Repo) []File {
	files, seen := []File{}, map[string]bool{}
	add := func(path, text string, owner *model.Item) {
		if text != "" && !seen[path] {
			seen[path], files = true, append(files, File{Path: path, Text: text, Owner: owner})
		}
	}
	for _, item := range repo.Catalog.Items {
		add(item.Path, item.Source, item)
	}
	for _, item := range repo.Catalog.Items {
		for _, supporting := range item.Files {
			add(supporting.Path, supporting.Text, item)
		}
	}
	for _, settings := range repo.Catalog.Settings {
		add(settings.Path, settings.Source, nil)
	}
	if !repo.Personal { // The other JSON files of a home folder are private.
		for path, text := range repo.Catalog.Sources {
			add(path, text, nil)
		}
	}
	return files
}

// listOnDisk lists the other files to search: the scripts of skills and hooks, and the remaining files of plugins and .claude folders.
func listOnDisk(repo *reading.Repo, tree *source.Tree, indexed []File) (files []File) {
	seen := make(map[string]bool, len(indexed))
	for _, f := range indexed {
		seen[f.Path] = true
	}
	add := func(name string, owner *model.Item) {
		if !seen[name] && !slices.Contains(mediaExtensions, strings.ToLower(path.Ext(name))) {
			seen[name], files = true, append(files, File{Path: name, Owner: owner})
		}
	}
	for _, item := range repo.Catalog.Items {
		for _, supporting := range item.Files {
			add(supporting.Path, item)
		}
		if item.Handler != nil {
			for _, script := range item.Handler.Scripts {
				add(script.Path, item)
			}
		}
	}
	if repo.Personal { // In a home folder, only the files of indexed items are ever read.
		return files
	}
	for name := range repo.Catalog.Sources {
		add(name, nil)
	}
	inside := map[string]bool{}
	for _, context := range repo.Catalog.Contexts {
		inside[context.Dir] = inside[context.Dir] || context.Type == model.PluginContext
	}
	for _, dir := range tree.Walk(new(fault.List)) {
		inside[dir] = inside[dir] || inside[path.Dir(dir)] || path.Base(dir) == ".claude"
		if !inside[dir] {
			continue
		}
		for _, entry := range tree.List(dir) {
			name := source.Join(dir, entry.Name)
			if entry.Type.IsRegular() && !seen[name] && slices.Contains(searchedExtensions, path.Ext(name)) && !tree.MayBeBuilt(name, ".") {
				add(name, nil)
			}
		}
	}
	return files
}
