package calls

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

func (s *source) target(ref *reference, file string) (target *model.Member, builtin bool) {
	switch {
	case ref.form == filePath:
		target = s.repo.AtPath(file, ref.path)
		if target == nil && !strings.HasPrefix(ref.path, "../") {
			target = s.repo.InContext(s.Item, ref.name, ref.in)
		}
		return target, false
	case ref.common:
		// An everyday word names only what loads with the item, unless an order gives its kind.
		target = s.repo.InContext(s.Item, ref.name, ref.in)
		if target == nil && !ref.builtin && ref.isOrderedByKind() {
			return s.resolve(ref.name, ref.in)
		}
		if target != nil || !ref.builtin {
			return target, false
		}
	}
	target, builtin = s.resolve(ref.name, ref.in)
	if target != nil || builtin || ref.form == syntax && ref.mustExist {
		return target, builtin
	}
	return s.looseTarget(ref), false
}

// looseTarget finds the item that prose names inexactly, as a language model would understand it.
func (s *source) looseTarget(ref *reference) *model.Member {
	if strings.Contains(ref.name, ":") {
		return s.prefixedTarget(ref)
	}
	if ref.form != word || ref.common && !ref.signals.has(besideKind) {
		return nil
	}
	// A skill is often called an agent, and the reverse.
	if other := s.repo.InContext(s.Item, ref.name, callables); other != nil || ref.common {
		return other
	}
	return s.repo.InRepository(s.Item, ref.name, callables|agentFiles)
}

// prefixedTarget finds the item behind a name with a prefix that nothing of the expected kind has.
func (s *source) prefixedTarget(ref *reference) *model.Member {
	if exact := s.repo.InContext(s.Item, ref.name, callables); exact != nil {
		return exact
	}
	prefix, bare, _ := strings.Cut(ref.name, ":")
	namesake := s.repo.InContext(s.Item, bare, ref.in)
	if namesake == nil || s.repo.remedies[strings.ToLower(prefix)] != "" {
		return nil
	}
	// A plugin may have been renamed, and items are often cited under the prefix that they have once packaged.
	if known, _ := s.repo.Prefix(prefix); namesake.Plugin != "" || !known && namesake.Status == model.Library {
		return namesake
	}
	return nil
}

// isNamedByFile reports whether a text calls an agent by the name of its file, which Claude Code does not know it by.
func (s *source) isNamedByFile(seen occurrence) bool {
	return seen.form != filePath && seen.target.Item.Kind == model.Agent && !strings.Contains(seen.name, ":") &&
		s.repo.Find(s.Item, seen.name, callables) == nil
}
