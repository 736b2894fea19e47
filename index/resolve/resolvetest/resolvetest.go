// Package resolvetest reads repositories for the tests of later stages.
package resolvetest

import (
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// Dir resolves a folder as one repository, named after the folder.
func Dir(dir string) (*resolve.Catalog, error) {
	tree, err := source.Open(dir)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	name := filepath.Base(dir)
	return resolve.Build(name, tree, discover.Scan(tree, name), nil, nil), nil
}

// Archive resolves a repository in txtar form, named "repo".
func Archive(t testing.TB, archive string) *resolve.Catalog {
	t.Helper()
	catalog, err := Dir(testenv.Repo(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}
