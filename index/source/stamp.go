package source

import (
	"io/fs"
	"time"
)

const (
	// ClockTick is the coarsest resolution of file times on common file systems. A file that is read within this time of a
	// change may change again without getting a new modification time.
	ClockTick = 20 * time.Millisecond
	// coarseTick is the resolution of file times on file systems that store whole seconds, such as FAT.
	coarseTick = 2 * time.Second
)

// fileStamp is the metadata by which a change to a file is noticed. The zero value means that there is no such file.
type fileStamp struct {
	// changed is the inode change time (ctime). Unlike the modification time, a program cannot set it back.
	size, modified, changed int64
	mode                    fs.FileMode
	inode                   uint64
	// tooNew is true if the file changed so recently that it could change again without getting a new time. Such metadata
	// never compares as equal, so the file is read once more.
	tooNew bool
}

func fileStampOf(info fs.FileInfo, err error) fileStamp {
	if err != nil {
		return fileStamp{}
	}
	s := fileStamp{size: info.Size(), modified: info.ModTime().UnixNano(), mode: info.Mode()}
	s.inode, s.changed = inodeAndChangeTime(info)
	return s
}

// markIfTooRecent sets tooNew if the file was changed within one clock tick of the moment at which reading it began.
func (s fileStamp) markIfTooRecent(since time.Time) fileStamp {
	changed, tick := time.Unix(0, s.changed), ClockTick
	if changed.Nanosecond() == 0 {
		tick = coarseTick
	}
	s.tooNew = since.Sub(changed) < tick && time.Until(changed) < tick
	return s
}
