package reading

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/discover"
	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/internal/redact"
	"github.com/skillatlas/skillatlas/index/internal/source"
)

// ReadText returns the masked text of a file, unless it is excluded or outside the repository.
func (r *Repo) ReadText(name string) (string, error) {
	tree, err := source.Open(r.Origin.Dir)
	if err != nil {
		return "", source.Cause(err)
	}
	defer tree.Close()
	tree.Hide(r.Config.Exclude, r.Origin.HideLocal)
	real, _, err := tree.Resolve(name)
	if err != nil {
		return "", err
	}
	if tree.Excluded(real, false) {
		return "", errors.New("it is excluded")
	}
	if text, known := r.Catalog.Sources[real]; known {
		return text, nil
	}
	text, err := discover.ReadText(tree, real, new(fault.List))
	return masked(real, text), err
}

var settingsExtensions = []string{".json", ".yaml", ".yml", ".toml", ".ini", ".env", ".cfg", ".conf", ".properties"}

// masked is stricter with a file of settings than with code or prose.
func masked(name, text string) string {
	if path.Ext(name) == ".json" {
		if parsed := parse.JSON(name, text, new(fault.List)); parsed.Source != "" {
			return parsed.Source
		}
	}
	if slices.Contains(settingsExtensions, path.Ext(name)) || strings.HasPrefix(path.Base(name), ".") {
		return redact.Text(text, redact.Config)
	}
	return redact.Text(text, redact.Prose)
}
