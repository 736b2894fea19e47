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

// stamp is the metadata by which a change to a file is noticed. The zero value means that there is no such file.
type stamp struct {
	// changed is the ctime, which unlike modified cannot be set back.
	size, modified, changed int64
	mode                    fs.FileMode
	inode                   uint64
	// tooNew is set if the file changed so recently that it could change again and keep its time. Such a stamp equals no later one, so
	// the file is read once more.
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

// readSince sets tooNew if the file was changed within one clock tick of the moment at which reading it began.
func (s stamp) readSince(since time.Time) stamp {
	changed, tick := time.Unix(0, s.changed), ClockTick
	if changed.Nanosecond() == 0 {
		tick = coarseTick
	}
	s.tooNew = since.Sub(changed) < tick && time.Until(changed) < tick
	return s
}
