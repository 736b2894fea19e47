package calls

import (
	"fmt"
	"path"
	"regexp"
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
		// A letter and a colon, as in /v:quiet, make an option of a program.
		named = !vocab.IsBuiltin(model.Skill, name) && strings.Index(name, ":") != 1
	case s.isTagged(at):
		named = true
	case strings.Contains(name, ":"):
		named = named || before.has(anyVerb|instrument|determiner) || s.opensEntryToLoad(at)
	case strings.ContainsAny(name, "-_"):
		named = named || before.has(launchVerb) || before.has(instrument|determiner) && s.isMarked(at)
	default:
		named = named && englishWords[name] == 0 && !slices.Contains(describingWords, name)
	}
	return named && s.isWholeName(at, name)
}

// describingWords stand before "agent" or "skill" to say which one is meant, without naming it.
var describingWords = strings.Fields(`main primary parent child lead current previous last same other new fresh right correct best full
	whole second third single separate dedicated matching corresponding specialist specialized background existing built-in read-only
	whatever whichever local remote`)

// describingEnding matches the compounds that are adjectives, such as "repo-wide" and "language-specific".
var describingEnding = regexp.MustCompile(`-(?:wide|specific|level)$`)

// isTagged reports whether a name is written with its kind, as in "[skill:name]".
func (s *scanner) isTagged(at span) bool {
	return strings.HasSuffix(s.line[:at.start], "[skill:") || strings.HasSuffix(s.line[:at.start], "[agent:")
}

// precedesKind reports whether the word "agent" or "skill" follows a token.
func (s *scanner) precedesKind(at span) bool {
	rest := s.line[at.end:]
	return strings.HasPrefix(rest, " agent") || strings.HasPrefix(rest, " subagent") || strings.HasPrefix(rest, " skill")
}

// isWholeName reports whether a token is a real name, and neither a placeholder nor a part of a pattern such as "review-*".
func (s *scanner) isWholeName(at span, name string) bool {
	rest := s.line[at.end:]
	open := strings.ContainsAny(head(rest, 2), "<{[") && rest[0] != ' ' // after a space, a placeholder is an argument
	if !s.isNoFile(name) || open || strings.HasSuffix(s.line[:at.start], "}") ||
		rest != "" && strings.IndexByte("-/", rest[0]) >= 0 || strings.HasPrefix(rest, ":*") {
		return false
	}
	return isLiteral(strings.ReplaceAll(name, ".", "-"), `"`, true)
}

// isPathOfOneItem reports whether a path can only mean an item of this repository.
func (s *scanner) isPathOfOneItem(at span, name string) bool {
	written := s.line[at.start:at.end]
	inside := strings.HasPrefix(written, ".claude/") || strings.HasSuffix(s.line[:at.start], "${CLAUDE_PLUGIN_ROOT}") ||
		(strings.HasPrefix(written, "../") || strings.HasPrefix(written, "skills/")) && strings.HasSuffix(written, "/SKILL.md")
	return inside && !s.fenced && strings.HasSuffix(written, ".md") && s.names.lookup(name) == 0 && s.isWholeName(at, name)
}

// givesKind reports whether a text says that a name is one agent or skill.
func (s *scanner) givesKind(at span, ref *reference, c *clause) bool {
	marked := s.isMarked(at)
	switch {
	case ref.form == filePath, s.isTagged(at):
		return true
	case ref.form == slash:
		// Outside a code span it may be a folder or a route, and a single word may be a command of another program, such as /load.
		inCode, compound := strings.HasSuffix(s.line[:at.start], "`/"), strings.ContainsAny(ref.name, "-_:.")
		started := ref.signals.has(launched) || len(c.words) > 0 && c.words[len(c.words)-1] == "run"
		return c.noun != 0 || inCode && (compound || started && s.step() > 0) || compound && started
	case !marked && (slices.Contains(describingWords, ref.name) || describingEnding.MatchString(ref.name)):
		return false
	}
	before, _ := s.neighbours(at)
	rest := strings.TrimLeft(s.line[at.end:], " ")
	oneKind := kindThenEnd.MatchString(head(rest, reach))
	if ref.common && !marked { // "the planning skill" may describe a file to read, and "a forked agent" names nothing
		// The real name may be given elsewhere: "the update agent chosen above", or in the call that follows.
		elsewhere := kindThenClause.MatchString(head(rest, reach)) || strings.Contains(head(s.body[s.offset+at.end:], reach), "subagent_type")
		return oneKind && !elsewhere && !ref.signals.has(ownAction) &&
			!classesOf(c.words).has(readVerb) && (before.has(anyVerb) || c.statesKind(true))
	}
	return c.statesKind(!marked) || before.has(anyVerb) && oneKind || marked && !ref.common && c.followsVerbForItems()
}

// kindThenEnd matches one kind, unless the real name follows it, as in "forked agent `editor`".
var kindThenEnd = regexp.MustCompile("^(?:(?:agent|subagent|skill)(?:$|[^ \\w-]| [^`*])|技能|スキル)")

// kindThenClause matches a kind and the start of a clause that says which one is meant.
var kindThenClause = regexp.MustCompile(`^\w+ (?:\w+ed|chosen|given|that|which)\b`)

// followsVerbForItems reports whether a name is the object of a verb that is not used of programs or jobs.
func (c *clause) followsVerbForItems() bool {
	if c.governor < 0 {
		return false
	}
	governor := c.words[c.governor]
	return governor == "spawn" || governor == "invoke" || governor == "to" && slices.Contains(c.words, "delegate")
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
	// "The time agent" is a fair way to write time-agent.
	spelt := s.repo.names.lookup(seen.name+"-agent")|s.repo.names.lookup(seen.name+"-skill") != 0 && seen.signals.has(bareWord)
	ownFile := seen.form == slash && s.Kind == model.Command && path.Base(s.Path) == seen.name+".md"
	// A plugin often bears the name of its main skill, and cannot be launched itself.
	ownPlugin := seen.name == s.Plugin && seen.isExplicit()
	return s.Kind.Callable() && !spelt && !ownFile && (ownPlugin || !s.isSomethingElse(seen.name))
}

// isSomethingElse reports whether a name is that of a plugin, a server or a workflow, or of a helper whose prompt the item holds.
func (s *source) isSomethingElse(name string) bool {
	return slices.ContainsFunc(s.Files, func(file model.File) bool { return strings.Contains(path.Base(file.Path), name) }) ||
		s.repo.InRepository(s.Item, name, plugins|servers|resolve.Workflows) != nil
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
