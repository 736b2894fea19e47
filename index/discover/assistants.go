package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// AssistantFile is a file that a coding assistant other than Claude Code reads, such as a rule in .cursor/rules.
type AssistantFile struct {
	vocab.Place
	// Root is the project folder in which the other assistant would be started.
	Root       string
	Path, Real string
	// relative is the file's path below the assistant's own folder, such as .cursor/rules.
	relative string
}

// Mark is a file or folder whose presence shows that an assistant is used in the folder Root.
type Mark struct{ Assistant, Root, Name string }

// Others holds the files of a repository that belong to coding assistants other than Claude Code.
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

// findAssistantFiles scans the folders that coding assistants other than Claude Code read, if the repository has any
// files for those assistants.
func (s *extensionScanner) findAssistantFiles(dirs []string) {
	starts := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		return !s.tree.HoldsAny(dir, assistantMarkers) || s.isInsideSkillFolder(dir) ||
			slices.ContainsFunc(strings.Split(dir, "/"), func(part string) bool { return slices.Contains(assistantMarkers, part) })
	})
	for _, dir := range starts {
		for _, assistant := range vocab.Assistants {
			for _, name := range assistant.Marks {
				if _, found := s.findUnignoredPath(dir, name); found {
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
			s.findAssistantFilesInPlace(dir, place)
		}
	}
}

// findUnignoredPath finds a path below a real folder, unless git ignores a folder on the way.
func (s *extensionScanner) findUnignoredPath(dir, relative string) (resolvedPath, bool) {
	for at := relative; at != "."; at = path.Dir(at) {
		if s.tree.Skipped(path.Join(dir, at)) {
			return resolvedPath{}, false
		}
	}
	return s.followRelativePath(resolvedPathOfRealDir(dir), relative)
}

func (s *extensionScanner) findAssistantFilesInPlace(dir string, place vocab.Place) {
	folder, found := s.findUnignoredPath(dir, place.Folder)
	if !found || !folder.isDir || place.TopOnly && dir != "." {
		return
	}
	if place.Unless != "" {
		if _, replaced := s.findFile(folder, place.Unless); replaced {
			return
		}
	}
	record := func(file resolvedPath, relative string) {
		if doublestar.MatchUnvalidated(place.Pattern, relative) && s.isAssistantDefinition(place.Kind, file) {
			s.Others.Files = append(s.Others.Files, AssistantFile{place, dir, file.path, file.real, relative})
		}
	}
	if strings.Contains(place.Pattern, "*") {
		s.visitFilesBelow(folder, record)
	} else if file, found := s.findFile(folder, place.Pattern); found {
		record(file, place.Pattern)
	}
}

// isAssistantDefinition reports whether a file in another assistant's folder defines an item. A README does not, and neither does a
// file below a git-ignored folder.
func (s *extensionScanner) isAssistantDefinition(kind model.Kind, file resolvedPath) bool {
	for at := path.Dir(file.path); at != "."; at = path.Dir(at) {
		if s.tree.Skipped(at) {
			return false
		}
	}
	return kind == model.Instructions || !strings.EqualFold(file.baseName(), "README.md")
}

// addAssistantFiles adds the other assistants' files that are not yet listed as something else. Symbolic links are added
// only by a second call with links set, since a file takes its kind and name from where it really lies.
func (s *extensionScanner) addAssistantFiles(links bool) {
	for _, seen := range s.Others.Files {
		home, _, _ := strings.Cut(seen.Folder, "/")
		if s.claimed[seen.Real] || home == ".claude" || !links && seen.Path != seen.Real {
			continue
		}
		file := resolvedPath{path: seen.Path, real: seen.Real}
		site := s.addExtensionSite(seen.Kind, s.findOrAddCollection(path.Join(seen.Root, home)), file, seen.itemNameFromPath())
		site.Format, site.ForOthers = seen.Format, true
		site.Verdict = &Verdict{Status: model.Library, Reason: "It lies where other assistants look, and Claude Code does not."}
		if seen.Kind == model.Skill {
			site.Verdict.Fix = "To use it there too, link its folder into .claude/skills."
		}
	}
}

// itemNameFromPath derives an item's name from the file's path, without the suffix that the assistant requires of such files.
func (seen AssistantFile) itemNameFromPath() string {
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
