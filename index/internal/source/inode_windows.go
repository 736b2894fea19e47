package source

import "io/fs"

// inode is 0, since Windows tells it only for an open file.
func inode(fs.FileInfo) uint64 { return 0 }
