//go:build unix

package source

import (
	"errors"
	"path/filepath"
	"syscall"
	"testing"
)

func TestReadDoesNotWaitOnAPipe(t *testing.T) {
	tree := treeOf(t, "")
	if err := syscall.Mkfifo(filepath.Join(tree.Dir(), "SKILL.md"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := tree.Read("SKILL.md"); !errors.Is(err, ErrSpecial) {
		t.Errorf("got %v", err)
	}
}
