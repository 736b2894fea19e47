//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detach takes the terminal away, so that ssh cannot ask on it, and lets a
// cancellation end git's helpers too.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
