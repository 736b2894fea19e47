package index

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
	"github.com/skillatlas/skillatlas/index/model"
)

// ReadFile returns the masked text of an item's own file (the default), one of
// its supporting files or its script. No other path of the repository can be read through it.
func (s *Snapshot) ReadFile(id, name string) (string, error) {
	item, err := s.item(id)
	if err != nil {
		return "", err
	}
	at := slices.IndexFunc(item.Files, func(file model.File) bool { return file.Path == name })
	isScript := item.Handler != nil && slices.Contains(item.Handler.Scripts, model.Script{Path: name})
	switch {
	case name == "" || name == item.Path:
		return item.Source, nil
	case at >= 0 && item.Files[at].Text != "":
		return item.Files[at].Text, nil
	case at < 0 && !isScript:
		return "", notFound("%s has no file %q", item.Name, model.Shorten(name, 200))
	}
	text, err := s.repos[item.Repo].readText(name)
	if err != nil {
		return "", invalid("%s is not shown: %v", path.Base(name), err)
	}
	return text, nil
}

func (r *repo) readText(name string) (string, error) {
	tree, err := source.Open(r.origin.Dir)
	if err != nil {
		return "", source.Cause(err)
	}
	defer tree.Close()
	tree.Hide(r.config.Exclude, r.origin.hideLocal)
	real, _, err := tree.Resolve(name)
	if err != nil {
		return "", err
	}
	if tree.Excluded(real, false) {
		return "", errors.New("it is excluded")
	}
	if text, known := r.catalog.Sources[real]; known {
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
