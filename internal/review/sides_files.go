package review

import (
	"bytes"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
)

// differing lists the files at or below a path that two readings do not have alike, line ends aside.
func differing(before, after *reading.Repo, name string) []string {
	was, now := digests(before, name), digests(after, name)
	for file, digest := range was {
		if now[file] == digest {
			delete(now, file)
		} else {
			now[file] = digest
		}
	}
	return slices.Sorted(maps.Keys(now))
}

func digests(r *reading.Repo, name string) map[string]uint64 {
	found := map[string]uint64{}
	tree, err := r.Open()
	if err != nil {
		return found
	}
	defer tree.Close()
	var visit func(name string, isDir bool)
	visit = func(name string, isDir bool) {
		switch {
		case tree.Excluded(name, isDir):
		case isDir:
			for _, entry := range tree.List(name) {
				if !entry.IsLink() && !source.Vendored(entry.Name) {
					visit(source.Join(name, entry.Name), entry.Type.IsDir())
				}
			}
		default:
			data, _ := tree.Read(name)
			found[name] = xxhash.Sum64(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
		}
	}
	if real, isDir, err := tree.Resolve(name); err == nil {
		visit(real, isDir)
	}
	return found
}
