package calls

import (
	"slices"
	"strings"
)

// toolReach is how many lines a tool call's arguments may follow its name.
const toolReach = 3

const quotes = "\"'`"

// argument considers a token that stands where a tool call names its target,
// and reports whether it does.
func (s *scanner) argument(at span) bool {
	name, key := s.line[at.start:at.end], s.line[s.last.start:s.last.end]
	if name == "Skill" || name == "Task" {
		s.recent = s.number
	}
	gap := s.line[s.last.end:at.start]
	if gap == " " && len(name) < len("subagent_type:") {
		return false // plain words, as most are
	}
	if rest, ok := strings.CutPrefix(name, "subagent_type:"); ok {
		key, gap, name, at.start = "subagent_type", ":", rest, at.end-len(rest)
	}
	ref := reference{name: name, form: syntax}
	switch key {
	case "subagent_type":
		ref.in, ref.mustExist = agents, true
	case "agentType":
		ref.in, ref.mustExist = agents, s.textKind == script
	case "agent_type", "subagent":
		ref.in = agents
	case "skill":
		ref.in, ref.mustExist = skills, true
	case "Skill", "SlashCommand":
		ref.name, ref.in, ref.mustExist = strings.TrimPrefix(name, "/"), skills, true
	case "Task", "Agent":
		ref.in = agents
	default:
		if s.recent != s.number || !s.lastOfTask(at, gap) {
			return false
		}
		ref.in, key, gap = agents, "subagent_type", `="`
	}
	quoted := gap != "" && strings.ContainsAny(gap[len(gap)-1:], quotes)
	if !s.introduces(key, strings.Trim(gap, quotes+"*\\ "), quoted) {
		return false
	}
	rest := s.line[at.end:]
	if !quoted && (strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "=")) {
		return false // the name of a parameter
	}
	if (key == "Task" || key == "Agent") && quoted && !strings.HasPrefix(strings.TrimLeft(rest, quotes), ")") {
		return false // the start of a title
	}
	if s.isPermission(key) {
		return true
	}
	ref.mustExist = ref.mustExist && isLiteral(ref.name, rest, quoted)
	if !ref.mustExist && s.names.lookup(ref.name)&ref.in == 0 && !isBuiltin(ref.name, ref.in&agents) {
		return false
	}
	s.consider(at, ref)
	return true
}

// introduces reports whether sign, after key, leads to the target of a call.
func (s *scanner) introduces(key, sign string, quoted bool) bool {
	assigns := sign == ":" || sign == "=" || sign == "："
	switch key {
	case "subagent_type":
		return assigns || sign == "" && quoted || sign == ">" // the last is a parameter in XML
	case "skill":
		near := s.number-s.recent <= toolReach
		return assigns && near && (quoted || s.last.start == s.content)
	case "Skill", "SlashCommand", "Task", "Agent":
		return sign == "(" && s.line[s.last.end] == '('
	default:
		return assigns && quoted
	}
}

// isPermission reports whether Skill(x) is a rule in a sample of settings, where it is a string of its own.
func (s *scanner) isPermission(key string) bool {
	isTool := key[0] < 'a'
	return isTool && (s.language == "json" || s.language == "jsonc" || strings.HasSuffix(s.line[:s.last.start], `"`) ||
		strings.Contains(head(s.line[:s.last.start], reach), "tools:"))
}

// lastOfTask reports whether a token is the type in Task("title", "prompt", "type").
func (s *scanner) lastOfTask(at span, gap string) bool {
	return strings.HasSuffix(gap, `", "`) && strings.HasPrefix(s.line[at.end:], `")`) && strings.Contains(head(s.line, 40), "Task(")
}

// placeholderWords mark a name that stands for any name.
var placeholderWords = strings.Fields(`my your some any other another example sample foo bar baz name type id x y z xx xxx xyz
	custom chosen selected appropriate relevant target specific string value placeholder namespace`)

// isLiteral reports whether an argument is a real name, and not a variable, a
// placeholder or the start of a sentence.
func isLiteral(name, rest string, quoted bool) bool {
	rest = strings.TrimPrefix(rest, `\`)
	switch {
	case name == "" || name == strings.ToUpper(name) || strings.ContainsAny(name, "./@"):
		return false
	case quoted && (rest == "" || !strings.ContainsAny(rest[:1], quotes+" ")):
		return false
	case !quoted && (!strings.ContainsAny(name, "-:") || rest != "" && !strings.ContainsAny(rest[:1], quotes+" ,)*.")):
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == ':' })
	saysSomething := func(w string) bool { return len(w) > 1 && !englishWords[w].has(kindNoun) && w != "plugin" }
	if !slices.ContainsFunc(words, saysSomething) {
		return false
	}
	return !slices.Contains(placeholderWords, words[0]) && !slices.Contains(placeholderWords, words[len(words)-1])
}
