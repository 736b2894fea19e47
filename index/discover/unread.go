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

func mayDefine(name string) bool {
	return slices.Contains(definitionEndings, strings.ToLower(path.Ext(name)))
}

func (s *scanner) skip(name, reason string) {
	s.Unread = append(s.Unread, model.Unread{Path: name, Reason: reason})
}

// passOver notes a path that is kept from the reading, unless it cannot be an extension or is only one of a skill's files.
func (s *scanner) passOver(at location) {
	inSkill := s.insideSkill(path.Dir(at.real)) && at.name() != skillFile
	if !inSkill && (at.isDir || mayDefine(at.real)) {
		s.tree.PassOver(at.real, at.isDir)
	}
}

// finish returns the layout. A file that one step skipped and a later one listed was read after all.
func (s *scanner) finish() *Layout {
	s.Unread = slices.DeleteFunc(s.Unread, func(u model.Unread) bool { return s.claimed[u.Path] })
	return s.Layout
}
