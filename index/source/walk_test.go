package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// The question to git and its answer are both larger than a pipe holds.
func TestAWideLevelIsCheckedAgainstGitignore(t *testing.T) {
	testenv.IsolateGit(t)
	dir := testenv.Repo(t, "-- .gitignore --\n*0\n")
	testenv.Git(t, dir, "init", "-q")
	for i := range 2000 {
		testenv.Must(t, os.Mkdir(filepath.Join(dir, fmt.Sprint(strings.Repeat("n", 100), i)), 0o700))
	}
	tree, err := Open(dir)
	testenv.Must(t, err)
	defer tree.Close()
	testenv.Equal(t, "folders, with the top one", len(tree.Walk(new(fault.List))), 1801)
}
