package index

import (
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// ReadFile returns the text of one of an item's files, with secrets masked: the file that defines the item (the
// default), a supporting file, or a hook's script. No other file of the repository can be read this way.
func (s *Snapshot) ReadFile(id, name string) (string, error) {
	item, err := s.ItemByID(id)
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
		return "", question.NotFound("%s has no file %q", item.Name, model.Shorten(name, 200))
	}
	text, err := s.Repo(item.Repo).ReadText(name)
	if err != nil {
		return "", question.Invalid("%s is not shown: %v", path.Base(name), err)
	}
	return text, nil
}
