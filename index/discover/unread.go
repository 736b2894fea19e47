package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// TakenForDocumentation is the reason for skipping a Markdown file that lies among definitions.
const TakenForDocumentation = "it lies among definitions without the frontmatter of one, and was taken for documentation"

// definitionEndings are the endings of files that may hold a definition or settings, or were meant to.
var definitionEndings = []string{".md", ".mdc", ".mdx", ".json", ".toml", ".yaml", ".yml", ".txt"}

func mayHoldDefinition(name string) bool {
	return slices.Contains(definitionEndings, strings.ToLower(path.Ext(name)))
}

func (s *extensionScanner) recordSkippedPath(name, reason string) {
	s.Unread = append(s.Unread, model.Unread{Path: name, Reason: reason})
}

// recordExcludedPath records that an excluded path was skipped, unless the path cannot be an extension or is only a
// supporting file of a skill.
func (s *extensionScanner) recordExcludedPath(at resolvedPath) {
	inSkill := s.isInsideSkillFolder(path.Dir(at.real)) && at.baseName() != skillFile
	if !inSkill && (at.isDir || mayHoldDefinition(at.real)) {
		s.tree.PassOver(at.real, at.isDir)
	}
}

// finishLayout returns the result of the scan. A file that one step skipped, but that a later step recorded as an extension,
// is removed from the list of skipped files.
func (s *extensionScanner) finishLayout() *Layout {
	s.Unread = slices.DeleteFunc(s.Unread, func(u model.Unread) bool { return s.claimed[u.Path] })
	return s.Layout
}
