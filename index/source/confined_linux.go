package source

import (
	"os"

	"golang.org/x/sys/unix"
)

// openBeneath opens a file below a folder with one system call, where os.Root makes two for each part of the path. It returns nil after
// any failure, such as a link in the path or an old kernel.
func openBeneath(folder *os.File, name string) *os.File {
	how := unix.OpenHow{Flags: uint64(readFlags | unix.O_CLOEXEC), Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS}
	descriptor, err := unix.Openat2(int(folder.Fd()), name, &how)
	if err != nil {
		return nil
	}
	return os.NewFile(uintptr(descriptor), name)
}
