package triggers

import (
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Read finds the tests of a repository, and looks up the names in them.
func Read(tree *source.Tree, catalog *resolve.Catalog, faults *fault.List) (suite Suite) {
	if _, found := tree.Lookup(".", File); !found || tree.Excluded(File, false) {
		return suite
	}
	text, _ := discover.ReadText(tree, File, faults)
	finder := newNameFinder(catalog)
	for _, test := range parseOwn(text).tests {
		test.Repo, test.Path = catalog.Repo, File
		if finder.bind(&test) == "" {
			suite.Tests = append(suite.Tests, test)
		}
	}
	return suite
}
