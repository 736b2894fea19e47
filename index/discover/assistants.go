package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// AssistantFile is a file in a place where assistants other than Claude Code look.
type AssistantFile struct {
	vocab.Place
	// Root is the folder that the place is relative to.
	Root       string
	Path, Real string
	// relative is the path below the place's folder.
	relative string
}

// Mark is a file or folder whose presence shows that an assistant is used in the folder Root.
type Mark struct{ Assistant, Root, Name string }

// Others is what a tree holds for assistants other than Claude Code.
type Others struct {
	Marks []Mark
	Files []AssistantFile
}

// assistantMarkers are the top-level names, such as .cursor, under which any other assistant keeps files.
var assistantMarkers = func() (first []string) {
	var paths []string
	for _, assistant := range vocab.Assistants {
		paths = append(paths, assistant.Marks...)
	}
	for _, place := range vocab.Places {
		paths = append(paths, path.Join(place.Folder, place.Pattern))
	}
	for _, whole := range paths {
		name, _, _ := strings.Cut(whole, "/")
		first = append(first, name)
	}
	slices.Sort(first)
	return slices.Compact(first)
}()

// findAssistantFiles looks in the places that other assistants read, if the tree has any file of theirs.
func (s *scanner) findAssistantFiles(dirs []string) {
	starts := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		return !s.tree.HoldsAny(dir, assistantMarkers) || s.insideSkill(dir) ||
			slices.ContainsFunc(strings.Split(dir, "/"), func(part string) bool { return slices.Contains(assistantMarkers, part) })
	})
	for _, dir := range starts {
		for _, assistant := range vocab.Assistants {
			for _, name := range assistant.Marks {
				if _, found := s.visible(dir, name); found {
					s.Others.Marks = append(s.Others.Marks, Mark{assistant.ID, dir, name})
				}
			}
		}
	}
	if s.Others.Marks == nil {
		return
	}
	for _, dir := range starts {
		for _, place := range vocab.Places {
			s.findInPlace(dir, place)
		}
	}
}

// visible finds a path below a real folder, unless git ignores a folder on the way.
func (s *scanner) visible(dir, relative string) (location, bool) {
	for at := relative; at != "."; at = path.Dir(at) {
		if s.tree.Skipped(path.Join(dir, at)) {
			return location{}, false
		}
	}
	return s.descend(realFolder(dir), relative)
}

func (s *scanner) findInPlace(dir string, place vocab.Place) {
	folder, found := s.visible(dir, place.Folder)
	if !found || !folder.isDir || place.TopOnly && dir != "." {
		return
	}
	if place.Unless != "" {
		if _, replaced := s.file(folder, place.Unless); replaced {
			return
		}
	}
	record := func(file location, relative string) {
		if doublestar.MatchUnvalidated(place.Pattern, relative) && s.isOwnFile(place.Kind, file) {
			s.Others.Files = append(s.Others.Files, AssistantFile{place, dir, file.path, file.real, relative})
		}
	}
	if strings.Contains(place.Pattern, "*") {
		s.eachFile(folder, record)
	} else if file, found := s.file(folder, place.Pattern); found {
		record(file, place.Pattern)
	}
}

// isOwnFile is false for a folder's README, and for a file below a folder that git ignores.
func (s *scanner) isOwnFile(kind model.Kind, file location) bool {
	for at := path.Dir(file.path); at != "."; at = path.Dir(at) {
		if s.tree.Skipped(at) {
			return false
		}
	}
	return kind == model.Instructions || !strings.EqualFold(file.name(), "README.md")
}

// addAssistantFiles adds the other assistants' files that are not yet listed as something else. Symbolic links are added
// only by a second call with links set, since a file takes its kind and name from where it really lies.
func (s *scanner) addAssistantFiles(links bool) {
	for _, seen := range s.Others.Files {
		home, _, _ := strings.Cut(seen.Folder, "/")
		if s.claimed[seen.Real] || home == ".claude" || !links && seen.Path != seen.Real {
			continue
		}
		file := location{path: seen.Path, real: seen.Real}
		site := s.add(seen.Kind, s.collection(path.Join(seen.Root, home)), file, seen.name())
		site.Format, site.ForOthers = seen.Format, true
		site.Verdict = &Verdict{Status: model.Library, Reason: "It lies where other assistants look, and Claude Code does not."}
		if seen.Kind == model.Skill {
			site.Verdict.Fix = "To use it there too, link its folder into .claude/skills."
		}
	}
}

// name derives an item's name from its path, without the ending that the place's pattern requires.
func (seen AssistantFile) name() string {
	stem := strings.TrimSuffix(seen.relative, seen.Pattern[strings.LastIndexByte(seen.Pattern, '*')+1:])
	switch seen.Kind {
	case model.Skill:
		return path.Base(path.Dir(seen.relative))
	case model.Instructions:
		return seen.Path
	case model.Command:
		return strings.ReplaceAll(stem, "/", ":")
	case model.Agent:
		return path.Base(stem)
	}
	return stem
}
