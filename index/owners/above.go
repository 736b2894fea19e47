package owners

import (
	"path/filepath"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// Above is the CODEOWNERS file of the enclosing git checkout, for when the indexed folder is only a subfolder of that
// checkout. The zero value means that there is no such file.
type Above struct {
	// Files holds the absolute paths of the files whose change may change the owners.
	Files []string

	file codeownersFile
	// prefix is the source's folder within the checkout, with a slash at its end.
	prefix string
}

// FindAbove looks for a CODEOWNERS file in the nearest git checkout that encloses a folder. It finds nothing if the
// folder is itself the top of a checkout.
func FindAbove(dir string, audience model.Audience) (above Above) {
	top := git.Top(dir)
	if top == "" || top == dir {
		return Above{}
	}
	below, _ := filepath.Rel(top, dir)
	above.prefix = filepath.ToSlash(below) + "/"
	tree, err := source.Reopen(top, source.Visibility{Audience: audience}, source.Earlier{})
	if err != nil {
		return Above{}
	}
	defer tree.Close()
	above.file = findCodeownersFile(tree)
	for _, place := range places {
		above.Files = append(above.Files, filepath.Join(top, place))
		if real, _, err := tree.Resolve(place); err == nil && real != place {
			above.Files = append(above.Files, filepath.Join(top, real))
		}
	}
	return above
}
