//go:build unix

package judge

import (
	"os/exec"
	"syscall"
)

// stopWithChildren keeps a model that a wrapper script started from running on after it.
func stopWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
