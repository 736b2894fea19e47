package reading

import (
	"sync/atomic"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// Memory lets a scan of a repository reuse the work of the previous scan, even across restarts. Save is the only method
// that may be called while a scan is under way.
type Memory struct {
	// Touched holds the folders that have changed since the repository was last read. The caller sets this field. See source.Earlier.
	Touched map[string]bool
	// Follows is true if the repository is read again at each change. The last valid exclude patterns then stay in force
	// while .skillatlas.yaml has a mistake.
	Follows bool

	file      string
	triedFile bool
	trace     *source.Trace
	memo      *cache.Memo
	unsaved   atomic.Pointer[contentWithFileTrace]
}

// contentWithFileTrace is a repository's parsed content, with a record of the files that were read. The record tells whether
// the content is still up to date.
type contentWithFileTrace struct {
	content *Content
	trace   *source.Trace
}

// savedReading is a repository's parsed content in the form in which the cache file stores it. The secrets in its texts are already masked.
type savedReading struct {
	// Content is stored without its Catalog field. The catalog has cyclic pointers, so it is stored separately in another form.
	Content Content
	Catalog *resolve.SavedCatalog
	Trace   *source.Trace
}

// NewMemory returns a Memory that is saved in the given cache file, or not saved at all if the name is "". Each Origin
// needs a file of its own.
func NewMemory(file string) *Memory { return &Memory{file: file, memo: new(cache.Memo)} }

// readOrReuseContent returns a repository's parsed content. The first call takes the content from the cache file, if no file of the
// repository has changed since the cache was saved.
func (m *Memory) readOrReuseContent(o Origin, home *resolve.Catalog) (*Content, *source.Trace, error) {
	if m == nil {
		return o.readContent(home, resolve.Supply{}, source.Earlier{})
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
	content, trace, err := o.readContent(home, resolve.Supply{}, source.Earlier{Trace: m.trace, Touched: m.Touched, Memo: m.memo})
	m.trace, m.Touched = trace, nil
	if err == nil {
		m.memo.Sweep()
	}
	if err == nil && !content.Exclusions.Kept {
		m.unsaved.Store(&contentWithFileTrace{content, trace})
	}
	return content, trace, err
}

// Save writes the repository's latest parsed content to the cache file, unless the file already holds that content.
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
