// Package impact finds the files of a repository that may hold a name.
package impact

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
	"weak"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/reading"
)

// Visitor is given a file's path, its masked text, and the item that it
// belongs to, if one does. err is set for a file that cannot be searched.
type Visitor = func(path, text string, owner *model.Item, err error)

type file struct {
	path  string
	owner *model.Item
	// text is masked. For a file on disk it is read once a search needs it.
	text  string
	read  func() (string, error)
	sieve sieve
}

// shelf holds the searchable files of one reading.
type shelf struct {
	mutex          sync.Mutex
	held, all      []*file
	diskFreshUntil time.Time
}

// shelves has a shelf for each reading in use, so that a change costs only its own repository's.
var shelves sync.Map

func shelfOf(content *reading.Content) *shelf {
	key := weak.Make(content)
	found, known := shelves.LoadOrStore(key, new(shelf))
	if !known {
		runtime.AddCleanup(content, func(key weak.Pointer[reading.Content]) { shelves.Delete(key) }, key)
	}
	return found.(*shelf)
}

// files lists them by path. No watcher covers all that lies on disk, so that
// part is looked at again as often as its cost allows.
func (s *shelf) files(repo *reading.Repo) []*file {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.held == nil {
		s.held = heldFiles(repo)
		parallel.Each(len(s.held), func(i int) { s.held[i].sieve = sieveOf(s.held[i].text) })
	}
	if start := time.Now(); !start.Before(s.diskFreshUntil) {
		s.all = slices.Concat(s.held, diskFiles(repo, s.held))
		slices.SortFunc(s.all, func(a, b *file) int { return strings.Compare(a.path, b.path) })
		s.diskFreshUntil = time.Now().Add(100 * time.Since(start))
	}
	return s.all
}

// Holding visits, by path, each file that may hold one of the names as whole words, in any letter case.
func Holding(repo *reading.Repo, names []string, visit Visitor) {
	if repo == nil || len(names) == 0 {
		return
	}
	wanted := make([][]uint64, len(names))
	for i, name := range names {
		wanted[i] = slices.Collect(keys(name))
	}
	for _, f := range shelfOf(repo.Content).files(repo) {
		switch {
		case f.sieve != nil && !slices.ContainsFunc(wanted, f.sieve.mayHold):
		case f.read == nil:
			visit(f.path, f.text, f.owner, nil)
		default:
			text, err := f.read()
			visit(f.path, text, f.owner, err)
		}
	}
}

// heldFiles lists the texts that the reading keeps: definitions, their Markdown, settings and manifests.
func heldFiles(repo *reading.Repo) []*file {
	files, seen := []*file{}, map[string]bool{}
	add := func(path, text string, owner *model.Item) {
		if text != "" && !seen[path] {
			seen[path], files = true, append(files, &file{path: path, text: text, owner: owner})
		}
	}
	for _, item := range repo.Catalog.Items {
		add(item.Path, item.Source, item)
	}
	for _, item := range repo.Catalog.Items {
		for _, supporting := range item.Files {
			add(supporting.Path, supporting.Text, item)
		}
	}
	for _, settings := range repo.Catalog.Settings {
		add(settings.Path, settings.Source, nil)
	}
	if !repo.Personal { // the home folder's other JSON is private state
		for path, text := range repo.Catalog.Sources {
			add(path, text, nil)
		}
	}
	return files
}
