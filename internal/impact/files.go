package impact

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
)

// Files with mediaExtensions are taken for binary without being read.
var mediaExtensions = strings.Fields(
	".png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .mp3 .mp4 .wav .ttf .otf .woff .woff2 .docx .pptx .xlsx")

// File is a file that holds a name, or may hold one.
type File struct {
	Path string
	// Owner is the item that the file belongs to, if there is one.
	Owner *model.Item
	// Lines holds the lines with a name. The rest of the text is not kept.
	Lines []FileLine
	// Unread says why the file, or a part of it, was not searched. If only some names may be there, unsure lists them.
	Unread string
	unsure []string
}

// FileLine is a line with its secrets masked.
type FileLine struct {
	Number int
	Text   string
	names  []span
}

// FilesNaming searches a repository once for all of some names, as whole words in any ASCII case. It also returns what could not
// be searched. The result is sorted by path.
func FilesNaming(repo *reading.Repo, names []string) []File {
	if names = normalize(slices.Clone(names)); repo == nil || len(names) == 0 {
		return nil
	}
	if repo.Pending {
		return []File{{Path: ".", Unread: "the repository has not been read yet"}}
	}
	s := scan{repo: repo, finder: newFinder(names), owners: map[string]*model.Item{}, indexed: map[string]string{}}
	s.listIndexed()
	var files []File
	if tree, err := repo.Open(); err != nil {
		files = append(files, File{Path: ".", Unread: "the repository cannot be opened: " + source.Cause(err).Error()})
	} else {
		defer tree.Close()
		s.tree, files = tree, s.listCandidates(tree, names)
	}
	if repo.Error != "" && s.tree != nil {
		files = append(files, File{Path: ".", Unread: "the last attempt to read the repository failed"})
	}
	for name, owner := range s.owners {
		files = append(files, File{Path: name, Owner: owner})
	}
	parallel.Each(len(files), func(i int) { s.search(&files[i]) })
	files = slices.DeleteFunc(files, func(f File) bool { return f.Lines == nil && f.Unread == "" })
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// scan is one search of one repository.
type scan struct {
	repo   *reading.Repo
	tree   *source.Tree
	finder *finder
	// owners holds every file to search, with the item that it belongs to or nil.
	owners map[string]*model.Item
	// indexed holds the masked texts that the index keeps.
	indexed map[string]string
}

func (s *scan) add(name, text string, owner *model.Item) {
	if _, known := s.owners[name]; !known {
		s.owners[name] = owner
	}
	if s.indexed[name] == "" && text != "" {
		s.indexed[name] = text
	}
}

// listIndexed adds the files that the index knows. They are searched even where git ignores them.
func (s *scan) listIndexed() {
	catalog := s.repo.Catalog
	for _, item := range catalog.Items {
		if item.Source != "" {
			s.add(item.Path, item.Source, item)
		}
	}
	for _, item := range catalog.Items {
		for _, supporting := range item.Files {
			s.add(supporting.Path, supporting.Text, item)
		}
		if item.Handler != nil {
			for _, script := range item.Handler.Scripts {
				s.add(script.Path, "", item)
			}
		}
	}
	for _, settings := range catalog.Settings {
		s.add(settings.Path, settings.Source, nil)
	}
	if !s.repo.Personal { // The other JSON files of a home folder are private.
		for name, text := range catalog.Sources {
			s.add(name, text, nil)
		}
	}
}

// listCandidates adds the other files that may hold a name, and returns the places that cannot be searched.
func (s *scan) listCandidates(tree *source.Tree, names []string) (files []File) {
	if s.repo.Personal { // In a home folder, only the files of indexed items are ever read.
		return nil
	}
	candidates, unread := tree.Candidates(names)
	for _, name := range candidates {
		s.add(name, "", nil)
	}
	for _, place := range unread {
		files = append(files, File{Path: place.Path, Unread: place.Reason})
	}
	return files
}

// search fills in a file's lines. Masking is slow, so only a file that holds a name is masked.
func (s *scan) search(f *File) {
	if f.Unread != "" {
		return
	}
	masked, isIndexed := s.indexed[f.Path]
	if isIndexed {
		if f.Lines = s.finder.lines(masked); !strings.Contains(masked, redact.Mask) {
			return
		}
	}
	text, real, err := s.read(f.Path)
	if err != nil {
		f.Unread = unreadBecause(err)
	}
	written := s.finder.lines(text)
	if written == nil {
		return
	}
	if !isIndexed {
		f.Lines = s.maskedLines(real, text, written)
	}
	for _, line := range written {
		shown := lineNumbered(f.Lines, line.Number)
		for _, at := range line.names {
			if !slices.ContainsFunc(shown.names, func(other span) bool { return other.name == at.name }) {
				f.Unread, f.unsure = "a part of it is hidden, since it may hold a secret", append(f.unsure, at.name)
			}
		}
	}
}

func unreadBecause(err error) string {
	if errors.Is(err, source.ErrTooLarge) || errors.Is(err, source.ErrSpecial) {
		return err.Error()
	}
	return "it cannot be opened: " + err.Error()
}

// read returns a file's text and real path. The text is empty for a file that is gone, binary or not for the audience.
func (s *scan) read(name string) (text, real string, err error) {
	if s.tree == nil || slices.Contains(mediaExtensions, strings.ToLower(path.Ext(name))) {
		return "", "", nil
	}
	real, isDir, err := s.tree.Resolve(name)
	if err != nil || isDir || s.tree.Excluded(real, false) {
		return "", "", nil
	}
	data, giveBack, err := s.tree.ReadPooled(real)
	defer giveBack()
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, source.ErrTooLarge) && s.tree.StartsAsBinary(real) {
		return "", "", nil
	}
	text, _ = source.Text(data)
	if text, _ = source.WithoutStrayNULs(real, text); strings.ContainsRune(text, 0) {
		return "", "", nil
	}
	return text, real, err
}

// maskedLines masks a file as a whole, since a secret can span lines, and returns those of the written lines that still hold a name.
// In anything but Markdown a literal may be a real secret, so such a line is also masked as settings are.
func (s *scan) maskedLines(name, text string, written []FileLine) (lines []FileLine) {
	masked, known := s.repo.Catalog.Sources[name]
	if !known {
		masked = parse.MaskFile(name, text)
	}
	all := strings.Split(masked, "\n")
	for _, line := range written {
		if line.Number > len(all) {
			break
		}
		if line.Text = strings.Clone(all[line.Number-1]); path.Ext(name) != ".md" {
			line.Text = redact.Text(line.Text, redact.Config)
		}
		if line.names = s.finder.find(line.Text); line.names != nil {
			lines = append(lines, line)
		}
	}
	return lines
}

func lineNumbered(lines []FileLine, number int) FileLine {
	if at, found := slices.BinarySearchFunc(lines, number, func(l FileLine, number int) int { return l.Number - number }); found {
		return lines[at]
	}
	return FileLine{}
}
