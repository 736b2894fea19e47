package source

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// Unfetched reports whether a path is or lies inside a git submodule that has not been fetched, so that nothing is known about the path.
func (t *Tree) Unfetched(name string) bool {
	reached, _, err := t.followSymlinks(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	for dir := reached; dir != "." && dir != ""; {
		dir = path.Dir(dir)
		for _, module := range t.submodulesOf(dir) {
			if Below(reached, module) && t.isFolderEmpty(module) {
				return true
			}
		}
	}
	return false
}

func (t *Tree) isFolderEmpty(dir string) bool {
	real, isDir, err := t.Resolve(dir)
	return err != nil || isDir && len(t.List(real)) == 0
}

// Submodules lists the folders of the submodules below a folder, with those inside them.
func (t *Tree) Submodules(dir string) (all []string) {
	for _, module := range t.submodulesOf(dir) {
		real, isDir, _ := t.Resolve(module)
		if isDir && real == module && t.hasEntry(module, ".git") && module != dir && Below(module, dir) && !slices.Contains(all, module) {
			all = append(append(all, module), t.Submodules(module)...)
		}
	}
	return all
}

// submodulesOf lists the paths in a folder's .gitmodules.
func (t *Tree) submodulesOf(dir string) []string {
	if real, isDir, _ := t.Resolve(dir); real != dir || !isDir {
		return nil
	}
	if entry, found := t.Lookup(dir, ".gitmodules"); !found || !entry.Type.IsRegular() {
		return nil
	}
	known, ok := t.submodules.Load(dir)
	if !ok {
		known, _ = t.submodules.LoadOrStore(dir, t.readSubmodules(dir))
	}
	paths, _ := known.([]string)
	return paths
}

func (t *Tree) readSubmodules(dir string) []string {
	file := Join(dir, ".gitmodules")
	return Remember(t, file, struct{}{}, func() (paths []string) {
		data, _ := t.Read(file)
		modules := config.New()
		_ = config.NewDecoder(bytes.NewReader(data)).Decode(modules) // what stands before a mistake still counts
		for _, module := range modules.Section("submodule").Subsections {
			paths = append(paths, path.Join(dir, module.Option("path")))
		}
		return paths
	})
}
