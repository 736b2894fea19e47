package calls

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// notePath records a path that may lead into a skill's folder, unless the text forbids the file or only lists it as related.
func (s *scanner) notePath(at span, written string) {
	folder, _ := path.Split(written)
	mayBeSkills := func(part string) bool {
		return part == ".." || part == "scripts" || part == "skills" || s.names.lookup(part)&skills != 0
	}
	if path.Ext(written) == "" || !slices.ContainsFunc(strings.Split(folder, "/"), mayBeSkills) || !s.mayJudge(written) {
		return
	}
	c := s.clauseOf(at)
	if !s.blockSignals(at, c).any(forbidden, underRelated) && c.polarity() != banned {
		s.paths = append(s.paths, reference{path: written, line: s.number, sentence: excerpt(s.line, at.start)})
	}
}

// useFiles adds an edge to each other skill of whose files the item runs or reads one.
func (s *source) useFiles(passages []passage) {
	for _, p := range passages {
		if p.signals != 0 { // a description, or a file that is only listed
			continue
		}
		for _, named := range p.paths {
			if skill := s.skillHolding(p.path, named.path); skill != nil && (s.Kind != model.Skill || skill.Name != s.Name) {
				s.add(model.Edge{
					To: skill.ID, Target: skill.Name, Type: model.Uses, State: model.Resolved, Basis: model.ByWording,
					Path: p.path, Line: p.line + named.line, Sentence: named.sentence, Why: "names a file in its folder",
				})
			}
		}
	}
}

// skillHolding returns the skill that has the file at a path, as written in the file from, or nil.
func (s *source) skillHolding(from, written string) *model.Item {
	holders := s.repo.skillOfFile()
	if variable, rest, _ := strings.Cut(written, "/"); variable != strings.ToLower(variable) && variable == strings.ToUpper(variable) {
		written = rest
	}
	for folder := range resolve.Folders(from) {
		if skill := holders[path.Join(folder, written)]; skill != nil {
			return skill
		}
	}
	// The path may say where the skill lies once it is installed.
	_, installed, _ := strings.Cut("/"+written, "/skills/")
	name, inside, _ := strings.Cut(installed, "/")
	if skill := s.repo.InContext(s.Item, name, skills); skill != nil && holders[path.Join(path.Dir(skill.Item.Path), inside)] == skill.Item {
		return skill.Item
	}
	return nil
}

// skillsByFile leaves out a skill at the top of its repository, whose folder holds everything.
func skillsByFile(items []*model.Item) map[string]*model.Item {
	holders := map[string]*model.Item{}
	for _, item := range items {
		if path.Dir(item.Path) == "." {
			continue
		}
		for _, file := range item.Files {
			holders[file.Path] = item
		}
	}
	return holders
}
