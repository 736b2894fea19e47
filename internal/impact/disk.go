package impact

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
)

var (
	// instructive are the endings of files that can direct a model or run something.
	instructive = strings.Fields(".md .mdx .sh .bash .zsh .ps1 .py .rb .js .mjs .cjs .ts .json .yaml .yml .toml")
	media       = strings.Fields(".png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .mp3 .mp4 .wav .ttf .otf .woff .woff2 .docx .pptx .xlsx")

	errUnmasked = errors.New("it is not valid JSON, so its secrets cannot be masked")
)

// diskFiles lists the files whose text the reading does not keep.
func diskFiles(repo *reading.Repo, held []*file) []*file {
	if len(repo.Catalog.Items)+len(repo.Catalog.Settings) == 0 {
		return nil
	}
	tree, err := repo.Open()
	if err != nil {
		return []*file{unreadable(".", source.Cause(err))}
	}
	defer tree.Close()

	// The shelf must not keep its own reading alive, so it reads through a copy.
	content := *repo.Content
	reader := &reading.Repo{Origin: repo.Origin, Content: &content}
	files := listOnDisk(repo, tree, held)
	parallel.Each(len(files), func(i int) {
		f := files[i]
		real, isDir, err := tree.Resolve(f.path)
		if err != nil || isDir || tree.Excluded(real, false) {
			files[i] = nil
			return
		}
		data, err := tree.Read(real)
		switch {
		case errors.Is(err, fs.ErrNotExist) || !source.IsUTF16(data) && bytes.IndexByte(data, 0) >= 0:
			files[i] = nil
		case err != nil:
			files[i] = unreadable(f.path, err)
		default:
			text, _ := source.Text(data)
			f.sieve = sieveOf(text)
			f.read = sync.OnceValues(func() (string, error) {
				if masked, known := content.Catalog.Sources[real]; known && masked == "" {
					return "", errUnmasked
				}
				return reader.ReadText(f.path)
			})
		}
	})
	return slices.DeleteFunc(files, func(f *file) bool { return f == nil })
}

func unreadable(path string, err error) *file {
	return &file{path: path, read: func() (string, error) { return "", err }}
}

// listOnDisk names the skills' and hooks' scripts, and what else lies in a plugin or a .claude folder.
func listOnDisk(repo *reading.Repo, tree *source.Tree, held []*file) (files []*file) {
	seen := make(map[string]bool, len(held))
	for _, f := range held {
		seen[f.path] = true
	}
	add := func(name string, owner *model.Item) {
		if !seen[name] && !slices.Contains(media, strings.ToLower(path.Ext(name))) {
			seen[name], files = true, append(files, &file{path: name, owner: owner})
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
	if repo.Personal { // of a home folder, only what is indexed is ever read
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
		if inside[dir] = inside[dir] || inside[path.Dir(dir)] || path.Base(dir) == ".claude"; !inside[dir] {
			continue
		}
		for _, entry := range tree.List(dir) {
			name := source.Join(dir, entry.Name)
			if entry.Type.IsRegular() && !seen[name] && slices.Contains(instructive, path.Ext(name)) && !tree.MayBeBuilt(name, ".") {
				add(name, nil)
			}
		}
	}
	return files
}
