package calls

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// mayBeGone is a quick test of whether a token that matches no item is still written like an item's name.
func (s *scanner) mayBeGone(at span, as form) bool {
	name := s.line[at.start:at.end]
	if s.fenced || !isWordByte(name[0]) || name != strings.ToLower(name) {
		return false
	}
	before, after := s.neighbours(at)
	named := (before | after).has(kindNoun)
	switch {
	case as == slash:
		named = !vocab.IsBuiltin(model.Skill, name)
	case strings.Contains(name, ":"):
		named = named || before.has(anyVerb|instrument|determiner)
	case strings.Contains(name, "-"):
		named = named || before.has(launchVerb) || before.has(instrument|determiner) && s.isMarked(at)
	default:
		named = named && englishWords[name] == 0
	}
	return named && s.isWholeName(at, name)
}

// precedesKind reports whether the word "agent" or "skill" follows a token.
func (s *scanner) precedesKind(at span) bool {
	rest := s.line[at.end:]
	return strings.HasPrefix(rest, " agent") || strings.HasPrefix(rest, " subagent") || strings.HasPrefix(rest, " skill")
}

// isWholeName reports whether a token is a real name, and neither a placeholder nor a part of a pattern such as "review-*".
func (s *scanner) isWholeName(at span, name string) bool {
	rest := s.line[at.end:]
	if !s.isNoFile(name) || strings.ContainsAny(head(rest, 2), "<{[") || strings.HasSuffix(s.line[:at.start], "}") ||
		rest != "" && strings.IndexByte("-/", rest[0]) >= 0 || strings.HasPrefix(rest, ":*") {
		return false
	}
	return isLiteral(strings.ReplaceAll(name, ".", "-"), `"`, true)
}

// isPathOfOneItem reports whether a path can only mean an item of this repository.
func (s *scanner) isPathOfOneItem(at span, name string) bool {
	written := s.line[at.start:at.end]
	inside := strings.HasPrefix(written, ".claude/") || strings.HasPrefix(written, "../") && strings.HasSuffix(written, "/SKILL.md") ||
		strings.HasSuffix(s.line[:at.start], "${CLAUDE_PLUGIN_ROOT}")
	return inside && !s.fenced && strings.HasSuffix(written, ".md") && s.names.lookup(name) == 0 && s.isWholeName(at, name)
}

// givesKind reports whether a text says that a name is one agent or skill.
func (s *scanner) givesKind(at span, ref *reference, c *clause) bool {
	marked := s.isMarked(at)
	switch {
	case ref.form == filePath:
		return true
	case ref.form == slash: // without a code span or a kind, it may be a folder or a route
		// A single word may be a command of another program, such as /load.
		return c.noun != 0 || strings.HasSuffix(s.line[:at.start], "`/") && (strings.ContainsAny(ref.name, "-:.") || s.step() > 0)
	case ref.common && !marked: // "the review agent" may describe an agent that has no name
		return false
	}
	return c.statesKind(!marked) || marked && !ref.common && ref.signals.has(launched) && c.isOnlyForItems()
}

// isOnlyForItems reports whether the verb before a name is one that is not used of programs, jobs or functions.
func (c *clause) isOnlyForItems() bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return word == "delegate" || word == "spawn" })
}

// isMissing reports whether a text plainly calls a name that nothing has.
func (s *source) isMissing(seen occurrence) bool {
	const unsure = 1<<forbidden | 1<<underExample | 1<<givenAsExample | 1<<quoted | 1<<inListedFile | 1<<inDescription
	if seen.signals&unsure != 0 || seen.form == syntax {
		return seen.signals&unsure == 0
	}
	if prefix, _, _ := strings.Cut(seen.name, ":"); !seen.kindStated {
		if known, _ := s.repo.Prefix(prefix); !known && s.repo.remedies[prefix] == "" {
			return false
		}
	}
	// A skill may keep the prompt of a helper among its own files.
	ownFile := slices.ContainsFunc(s.Files, func(file model.File) bool { return strings.Contains(path.Base(file.Path), seen.name) })
	isOtherItem := s.repo.InRepository(s.Item, seen.name, plugins|servers|resolve.Workflows) != nil
	return s.Kind.Callable() && !ownFile && !isOtherItem
}

// absence gives the state of a call that no item answers, and says where the target may be.
// exact is true where Claude Code looks the name up as it is written.
func (s *source) absence(name string, exact bool) (state model.EdgeState, reason string) {
	plugin, _, prefixed := strings.Cut(name, ":")
	known, _ := s.repo.Prefix(plugin)
	switch {
	case prefixed && s.repo.HasPlugin(plugin):
		return model.Missing, ""
	case prefixed && s.repo.remedies[strings.ToLower(plugin)] != "":
		return model.External, fmt.Sprintf("The plugin %s is not among the sources. %s", plugin, s.repo.remedies[strings.ToLower(plugin)])
	case prefixed && !known:
		return model.External, fmt.Sprintf("The plugin %s is not in this repository. Enable it, and add its marketplace as a source.", plugin)
	case exact && !prefixed:
		return model.Missing, ""
	}
	return model.Missing, "It may have been renamed, or be installed from elsewhere."
}
