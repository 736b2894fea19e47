package source

import (
	"io/fs"
	"time"
)

const (
	// ClockTick is the coarsest step in which file systems in common use advance
	// a file's time. A file read within it may change again and keep its stamp.
	ClockTick = 20 * time.Millisecond
	// coarseTick is that step where times are in whole seconds, as on FAT.
	coarseTick = 2 * time.Second
)

// stamp tells one state of a file from the next. The zero value is no file.
type stamp struct {
	// changed is the ctime, which unlike modified cannot be set back.
	size, modified, changed int64
	mode                    fs.FileMode
	inode                   uint64
	// tooNew keeps the stamp from matching any later one, so that the file is read once more.
	tooNew bool
}

func stampOf(info fs.FileInfo, err error) stamp {
	if err != nil {
		return stamp{}
	}
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano(), mode: info.Mode()}
	s.inode, s.changed = inodeOf(info)
	return s
}

// readSince returns the stamp for a file that is read from a moment on.
func (s stamp) readSince(since time.Time) stamp {
	changed, tick := time.Unix(0, s.changed), ClockTick
	if changed.Nanosecond() == 0 {
		tick = coarseTick
	}
	s.tooNew = since.Sub(changed) < tick && time.Until(changed) < tick
	return s
}
