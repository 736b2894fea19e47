//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detachFromTerminal starts git in a session of its own. ssh then has no terminal to prompt on, and cancelling also
// ends git's child processes.
func detachFromTerminal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
