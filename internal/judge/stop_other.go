//go:build !unix

package judge

import "os/exec"

// stopWithChildren does nothing on systems without process groups. Cancellation there stops only the program itself, and not its child
// processes.
func stopWithChildren(*exec.Cmd) {}
