package reading

import (
	"errors"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
)

// ReadText returns the masked text of a file, unless it is excluded or outside the repository.
func (r *Repo) ReadText(name string) (string, error) {
	tree, err := r.Open()
	if err != nil {
		return "", source.Cause(err)
	}
	defer tree.Close()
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
	return parse.MaskFile(real, text), err
}
