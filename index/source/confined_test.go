//go:build unix

package source

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAConfinedFolderOpensNothingOutside(t *testing.T) {
	dir := testenv.Repo(t, testenv.File("outside.md", "A.")+testenv.File("repo/docs/inside.md", "B."))
	outside := filepath.Join(dir, "outside.md")
	for name, target := range map[string]string{"near": "docs", "up": "..", "far.md": outside} {
		testenv.Must(t, os.Symlink(target, filepath.Join(dir, "repo", name)))
	}
	folder, err := openConfinedFolder(filepath.Join(dir, "repo"))
	testenv.Must(t, err)
	defer folder.close()
	for name, opens := range map[string]bool{
		"docs/inside.md": true, "near/inside.md": true,
		"../outside.md": false, "docs/../../outside.md": false, "up/outside.md": false, "far.md": false, outside: false,
	} {
		file, err := folder.open(name)
		testenv.Equal(t, name+" opens", err == nil, opens)
		if err == nil {
			testenv.Must(t, file.Close())
		}
	}
}
