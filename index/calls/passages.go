package calls

import (
	"path"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// textCache scans each distinct text once, however many items hold it.
type textCache struct {
	names       *nameTable
	namesDigest uint64
	known       *cache.Memo
	readings    sync.Map // readingKey -> func() *reading
	lines       sync.Map // text -> []string
}

type readingKey struct {
	text     string
	textKind textKind
	names    uint64
}

func newTextCache(names *nameTable, known *cache.Memo) *textCache {
	return &textCache{names: names, namesDigest: names.digest(), known: known}
}

func (l *textCache) read(text string, of textKind) *reading {
	key := readingKey{text, of, l.namesDigest}
	return cache.Memoize(l.known, key, func() *reading {
		once, _ := l.readings.LoadOrStore(key, sync.OnceValue(func() *reading { return scan(text, of, l.names) }))
		return once.(func() *reading)()
	})
}

func (l *textCache) linesOf(text string) []string {
	lines, ok := l.lines.Load(text)
	if !ok {
		lines, _ = l.lines.LoadOrStore(text, strings.Split(text, "\n"))
	}
	return lines.([]string)
}

// passage is a text of an item, and where it stands.
type passage struct {
	*reading
	path    string
	line    int
	signals signals
}

// passages lists an item's body, the files that it includes, the supporting files that it names, directly
// or through others, and its description.
func (s *source) passages() []passage {
	if s.Kind == model.Workflow {
		return []passage{{s.texts.read(s.Source, script), s.Path, 1, 0}}
	}
	if !s.Kind.Callable() && s.Kind != model.Instructions && s.Kind != model.Rule {
		return nil
	}
	of := prose
	if len(s.Files) > 0 {
		of = skillText
	}
	all := []passage{{s.texts.read(s.Body, of), s.Path, s.BodyLine, 0}}
	taken := map[string]bool{}
	for _, file := range s.Included {
		if s.repo.ByPath(file.Path) == nil { // another item makes its own calls
			all = append(all, passage{s.texts.read(file.Text, of), file.Path, 1, 0})
			taken[file.Path] = true
		}
	}
	// A file that is both listed and ordered to be read counts as the latter.
	for _, ordered := range []bool{true, false} {
		for i := 0; i < len(all) && len(taken) < len(s.Files)+len(s.Included); i++ {
			for _, named := range all[i].files {
				if ordered && !named.ordered {
					continue
				}
				for _, file := range s.filesAt(all[i].path, named.path) {
					if !taken[file.Path] {
						taken[file.Path] = true
						next := passage{s.texts.read(file.Text, of), file.Path, 1, 0}
						next.signals.addIf(!ordered, inListedFile)
						all = append(all, next)
					}
				}
			}
		}
	}
	if key, ok := s.Key("description"); ok {
		all = append(all, passage{s.texts.read(strings.ReplaceAll(s.Description, "\n", " "), prose), s.Path, key.Line, 1 << inDescription})
	}
	return all
}

// filesAt returns the supporting Markdown at a path that a file names: one file, or those of a folder.
func (s *source) filesAt(from, written string) []model.File {
	if s.filesByPath == nil {
		s.filesByPath = map[string][]model.File{}
		for _, file := range s.Files {
			if file.Text == "" {
				continue
			}
			s.filesByPath[file.Path] = []model.File{file}
			if folder := path.Dir(file.Path); folder != path.Dir(s.Path) {
				s.filesByPath[folder] = append(s.filesByPath[folder], file)
			}
		}
	}
	// A path may start with a variable for the skill's folder.
	_, afterVariable, _ := strings.Cut(written, "/")
	for folder := range resolve.Folders(from) {
		if files := s.filesByPath[path.Join(folder, written)]; files != nil {
			return files
		}
	}
	if variable := strings.TrimSuffix(written, afterVariable); variable == strings.ToUpper(variable) {
		return s.filesByPath[path.Join(path.Dir(s.Path), afterVariable)]
	}
	return nil
}
