package git

import (
	"os"
	"os/exec"
)

// detachFromTerminal keeps ssh from prompting for input, unless the user has configured an ssh command of their own.
func detachFromTerminal(cmd *exec.Cmd) {
	if os.Getenv("GIT_SSH_COMMAND") == "" && os.Getenv("GIT_SSH") == "" {
		cmd.Env = append(cmd.Env, "GIT_SSH_COMMAND=ssh -o BatchMode=yes")
	}
}
