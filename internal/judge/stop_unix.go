//go:build unix

package judge

import (
	"os/exec"
	"syscall"
)

// stopWithChildren makes cancellation kill the whole process group, so that a model started by a wrapper script stops too.
func stopWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
