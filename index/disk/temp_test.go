package disk_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const asOwner = "SCRATCH_TEST_OWNER"

// TestMain can play another process, which prints its folder and then waits.
func TestMain(m *testing.M) {
	if os.Getenv(asOwner) == "" {
		os.Exit(m.Run())
	}
	if dir, remove, err := disk.TempFolder(); err == nil {
		fmt.Println(dir)
		_, _ = io.Copy(io.Discard, os.Stdin)
		_ = remove()
	}
}

func TestAFolderLastsAsLongAsItsProcess(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	t.Setenv(asOwner, "1")
	stranger := filepath.Join(temp, "skillatlas-scratch-notes")
	testenv.Must(t, os.Mkdir(stranger, 0o700))

	owner := exec.CommandContext(t.Context(), os.Args[0])
	_, err := owner.StdinPipe()
	testenv.Must(t, err)
	out, err := owner.StdoutPipe()
	testenv.Must(t, err)
	testenv.Must(t, owner.Start())
	dir, err := bufio.NewReader(out).ReadString('\n')
	testenv.Must(t, err)
	disk.SweepTemp()
	testenv.Must(t, os.WriteFile(filepath.Join(strings.TrimSpace(dir), "index"), nil, 0o600))

	testenv.Must(t, owner.Process.Kill())
	_ = owner.Wait()
	_, remove, err := disk.TempFolder()
	testenv.Must(t, err)
	testenv.Must(t, remove())
	if left, _ := filepath.Glob(filepath.Join(temp, "*")); len(left) != 1 || left[0] != stranger {
		t.Errorf("left are %q, want only %s", left, stranger)
	}
}
