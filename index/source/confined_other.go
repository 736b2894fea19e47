//go:build !linux

package source

import "os"

// openBeneath returns nil, since only Linux has a quicker way than os.Root to open a file below a folder.
func openBeneath(*os.File, string) *os.File { return nil }
