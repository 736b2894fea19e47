package calls

import (
	"path"
	"slices"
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
		// An everyday word names only what loads with the item.
		target = s.repo.InContext(s.Item, ref.name, ref.in)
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
	if _, bare, prefixed := strings.Cut(ref.name, ":"); prefixed {
		// Items are often cited under the prefix that they have once packaged.
		return s.repo.InContext(s.Item, bare, ref.in)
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

// isMissing reports whether a text plainly calls a name that nothing has.
func (s *source) isMissing(seen occurrence) bool {
	const unsure = 1<<forbidden | 1<<underExample | 1<<givenAsExample | 1<<quoted | 1<<inListedFile | 1<<inDescription
	if seen.signals&unsure != 0 || seen.form == syntax {
		return seen.signals&unsure == 0
	}
	prefix, _, prefixed := strings.Cut(seen.name, ":")
	if !seen.kindStated && (!prefixed || !s.repo.HasPlugin(prefix)) {
		return false
	}
	// A skill may keep the prompt of a helper among its own files.
	ownFile := slices.ContainsFunc(s.Files, func(file model.File) bool { return strings.Contains(path.Base(file.Path), seen.name) })
	isOtherItem := s.repo.InRepository(s.Item, seen.name, plugins|servers) != nil
	return s.Kind.Callable() && !ownFile && !isOtherItem
}
