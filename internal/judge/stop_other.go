//go:build !unix

package judge

import "os/exec"

// stopWithChildren has no process groups to use here, so only the program itself is stopped.
func stopWithChildren(*exec.Cmd) {}
