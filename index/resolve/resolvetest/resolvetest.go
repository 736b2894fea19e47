// Package resolvetest reads repositories for the tests of later stages.
package resolvetest

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// Archive resolves a repository in txtar form, named "repo".
func Archive(t testing.TB, archive string) *resolve.Catalog {
	t.Helper()
	tree, err := source.Open(testenv.Repo(t, archive))
	testenv.Must(t, err)
	defer tree.Close()
	return resolve.Build("repo", tree, discover.Scan(tree, "repo"), nil, nil)
}
