package reading

import (
	"sync/atomic"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Memory lets a reading of a repository reuse the work of the previous one, even across restarts. Save is the only method that may be
// called while a reading is under way.
type Memory struct {
	// Touched holds the folders that have changed since the last reading, and the caller sets it. See source.Earlier.
	Touched map[string]bool
	// Follows says that the repository is read again at each change. The last valid excludes then stay in force while their file has a
	// mistake.
	Follows bool

	file      string
	triedFile bool
	trace     *source.Trace
	memo      *cache.Memo
	unsaved   atomic.Pointer[tracedContent]
}

// tracedContent is a repository's content, with the trace that tells whether it is still current.
type tracedContent struct {
	content *Content
	trace   *source.Trace
}

// savedReading is a tracedContent as the cache file holds it. Its texts have their secrets masked already.
type savedReading struct {
	// Content lacks its catalog, which needs a saved form of its own.
	Content Content
	Catalog *resolve.SavedCatalog
	Trace   *source.Trace
}

// NewMemory makes a memory that is kept in a file of the cache, or with "" in none.
// Origins that differ need different files.
func NewMemory(file string) *Memory { return &Memory{file: file, memo: new(cache.Memo)} }

// read returns a repository's content. The first call uses the reading in the cache file, if no file has changed since it was saved.
func (m *Memory) read(o Origin, home *resolve.Catalog) (*Content, *source.Trace, error) {
	if m == nil {
		return o.read(home, resolve.Supply{}, source.Earlier{})
	}
	if !m.triedFile && m.file != "" {
		m.triedFile = true
		if saved := cache.Load[savedReading](m.file, home.Saved(nil)); saved != nil && saved.Trace.Current(o.Dir) {
			m.trace = saved.Trace
			content := saved.Content
			content.Catalog, content.home = saved.Catalog.Restore(home), home
			return &content, saved.Trace, nil
		}
	}
	content, trace, err := o.read(home, resolve.Supply{}, source.Earlier{Trace: m.trace, Touched: m.Touched, Memo: m.memo})
	m.trace, m.Touched = trace, nil
	if err == nil {
		m.memo.Sweep()
	}
	if err == nil && !content.Exclusions.Kept {
		m.unsaved.Store(&tracedContent{content, trace})
	}
	return content, trace, err
}

// Save writes the latest reading to the cache, unless it is there already.
func (m *Memory) Save() error {
	latest := m.unsaved.Swap(nil)
	if latest == nil || m.file == "" {
		return nil
	}
	home := latest.content.home
	saved := savedReading{Content: *latest.content, Catalog: latest.content.Catalog.Saved(home), Trace: latest.trace}
	saved.Content.Catalog = nil
	return cache.Save(m.file, &saved, home.Saved(nil))
}
