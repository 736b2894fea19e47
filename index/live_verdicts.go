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
	// err is set while the verdicts file is invalid. The entries of the last valid version of the file then stay in use.
	err error
}

// reloadIfModified reads the verdicts file again if it was modified since the last read, and reports whether the
// entries or the error changed.
func (f *verdictFile) reloadIfModified() bool {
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
	return f.errorNotice() != before.errorNotice() || !slices.Equal(f.entries, before.entries)
}

func (f *verdictFile) errorNotice() string {
	if f.err == nil {
		return ""
	}
	return "The last verdicts that could be read still apply. " + f.err.Error()
}
