package git

import (
	"os"
	"os/exec"
)

// detach keeps ssh from asking, unless the user has chosen how ssh is run.
func detach(cmd *exec.Cmd) {
	if os.Getenv("GIT_SSH_COMMAND") == "" && os.Getenv("GIT_SSH") == "" {
		cmd.Env = append(cmd.Env, "GIT_SSH_COMMAND=ssh -o BatchMode=yes")
	}
}
