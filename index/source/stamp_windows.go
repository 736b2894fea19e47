package source

import "io/fs"

// inodeAndChangeTime returns no inode, and the time of the last write, since Windows tells more only for an open file.
func inodeAndChangeTime(info fs.FileInfo) (number uint64, changed int64) {
	return 0, info.ModTime().UnixNano()
}
