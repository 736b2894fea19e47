package reading

import (
	"context"
	"maps"
	"path/filepath"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/git"
	"github.com/skillatlas/skillatlas/index/internal/source"
)

// toWithhold lists what HideIgnored and Omit keep out of a folder, or is nil. A clone holds nothing of either.
func (o Origin) toWithhold(ctx context.Context, options Options) *source.Withheld {
	if o.IsRemote() || !options.HideIgnored && len(options.Omit) == 0 {
		return nil
	}
	w := &source.Withheld{Paths: map[string]bool{}, Unasked: map[string]bool{}}
	if options.HideIgnored {
		unversioned, err := git.ListUnversioned(ctx, o.Dir)
		for name := range unversioned.Left {
			w.Paths[name] = !unversioned.Nested[name]
		}
		maps.Copy(w.Unasked, unversioned.Nested)
		maps.Copy(w.Unasked, unversioned.Submodules)
		// "." is listed where a repository further up ignores the whole folder.
		w.Unasked["."] = err != nil || unversioned.Left["."]
	}
	if dir, err := filepath.EvalSymlinks(o.Dir); err == nil {
		for _, file := range options.Omit {
			if name, inside := strings.CutPrefix(file, dir+string(filepath.Separator)); inside {
				w.Paths[filepath.ToSlash(name)] = true
			}
		}
	}
	return w
}
