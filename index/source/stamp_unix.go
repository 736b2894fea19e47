//go:build unix

package source

import (
	"io/fs"
	"syscall"
)

// inodeOf returns a file's inode number and ctime.
func inodeOf(info fs.FileInfo) (number uint64, changed int64) {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ino, ctime(stat)
	}
	return 0, info.ModTime().UnixNano()
}
