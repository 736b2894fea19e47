package index

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/skillatlas/skillatlas/index/verdicts"
)

// verdictFile keeps the entries of the --verdicts file up to date. The file need not exist yet.
type verdictFile struct {
	name    string
	seen    fs.FileInfo
	entries []verdicts.Entry
	// err is set while the file has a mistake. The entries are then the last good ones.
	err error
}

// refresh reads the file if it was written since, and reports whether that changes anything.
func (f *verdictFile) refresh() bool {
	if f.name == "" {
		return false
	}
	now, _ := os.Stat(f.name)
	if now != nil && f.seen != nil && os.SameFile(now, f.seen) && now.Size() == f.seen.Size() && now.ModTime().Equal(f.seen.ModTime()) {
		return false
	}
	before := *f
	entries, err := verdicts.Load(f.name)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	f.seen, f.err = now, err
	if err == nil {
		f.entries = entries
	}
	return f.notice() != before.notice() || !slices.Equal(f.entries, before.entries)
}

func (f *verdictFile) notice() string {
	if f.err == nil {
		return ""
	}
	return "The last verdicts that could be read still apply. " + f.err.Error()
}
