package reading

import (
	"sync/atomic"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Memory carries work from one reading of a repository to the next, and across
// restarts. Only Save may be called beside a reading.
type Memory struct {
	// Touched is for the caller to set between readings; see source.Earlier.
	Touched map[string]bool
	// Follows says that readings go on, so that the last good excludes can outlast a mistake in their file.
	Follows bool

	file      string
	triedFile bool
	trace     *source.Trace
	memo      *cache.Memo
	unsaved   atomic.Pointer[savedReading]
}

// savedReading is a repository's content, which is masked, with the trace that tells whether it is current.
type savedReading struct {
	Content *Content
	Trace   *source.Trace
}

// NewMemory makes a memory that is kept in a file of the cache, or with "" in none.
// Origins that differ need different files.
func NewMemory(file string) *Memory { return &Memory{file: file, memo: new(cache.Memo)} }

// read returns a repository's content. The first time, a saved reading will do if it is current.
func (m *Memory) read(o Origin, home *resolve.Catalog) (*Content, *source.Trace, error) {
	if m == nil {
		return o.read(home, resolve.Supply{}, source.Earlier{})
	}
	if !m.triedFile && m.file != "" {
		m.triedFile = true
		if saved := cache.Load[savedReading](m.file, home); saved != nil && saved.Trace.Current(o.Dir) {
			m.trace = saved.Trace
			return saved.Content, saved.Trace, nil
		}
	}
	content, trace, err := o.read(home, resolve.Supply{}, source.Earlier{Trace: m.trace, Touched: m.Touched, Memo: m.memo})
	m.trace, m.Touched = trace, nil
	if err == nil {
		m.memo.Sweep()
	}
	if err == nil && !content.Exclusions.Kept {
		m.unsaved.Store(&savedReading{content, trace})
	}
	return content, trace, err
}

// Save writes the latest reading to the cache, unless it is there already.
func (m *Memory) Save() error {
	latest := m.unsaved.Swap(nil)
	if latest == nil || m.file == "" {
		return nil
	}
	return cache.Save(m.file, latest, latest.Content.home)
}
