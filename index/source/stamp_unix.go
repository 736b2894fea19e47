//go:build unix

package source

import (
	"io/fs"
	"syscall"
)

// inodeAndChangeTime returns a file's inode number and ctime.
func inodeAndChangeTime(info fs.FileInfo) (number uint64, changed int64) {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ino, inodeChangeTime(stat)
	}
	return 0, info.ModTime().UnixNano()
}
