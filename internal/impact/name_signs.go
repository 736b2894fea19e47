package impact

import (
	"slices"
	"strings"
)

var (
	kindWords = []string{"agent", "subagent", "skill", "command", "plugin", "workflow", "subagent_type", "agenttype", "skills", "agents"}
	// Chinese and Japanese put the kind after the name, often with no space.
	kindEndings = []string{"技能", "命令", "代理", "スキル", "コマンド", "エージェント"}
	enclosures  = []string{"``", `""`, "''", "()", "[]", "「」"}
)

// looksLikeName reports whether a word is written as a name. The signs are punctuation inside it, a leading / or @, quotes or
// brackets, a path around it, or a neighbouring word such as "agent".
func looksLikeName(before, name, after string, names []string) bool {
	if strings.ContainsAny(name, "-:.@") || strings.Contains(name, "_") && slices.Contains(names, strings.ToLower(name)) {
		return true
	}
	for _, pair := range enclosures {
		if strings.HasSuffix(before, pair[:len(pair)/2]) && strings.HasPrefix(after, pair[len(pair)/2:]) {
			return true
		}
	}
	if rest, found := strings.CutSuffix(before, "/"); found {
		// In "plan/review" the slash means "or".
		if word := lastWord(rest); word == "" || word == "commands" || slices.Contains(kindWords, word) || strings.HasPrefix(after, "/") {
			return true
		}
	}
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(before, suffix) }
	follows := func(text string) bool { return strings.HasPrefix(strings.TrimLeft(after, " *"), text) }
	return slices.ContainsFunc([]string{"@", "@agent-", "__"}, hasSuffix) || prefixOf(before) != "" ||
		strings.HasPrefix(after, ".md") || strings.HasPrefix(after, "/SKILL.md") || isPrefix(after) ||
		slices.Contains(kindWords, strings.TrimLeft(lastWord(strings.TrimRight(before, ` *:="'([`)), "-")) ||
		slices.Contains(kindWords, firstWord(strings.TrimLeft(after, " *"))) || slices.ContainsFunc(kindEndings, follows)
}

// hasOtherPrefix reports whether a name follows the prefix of another plugin, as in "other:name".
func hasOtherPrefix(before, name string, names []string) bool {
	prefix := prefixOf(before)
	return prefix != "" && !slices.ContainsFunc(names, func(own string) bool {
		return strings.HasSuffix(":"+own, ":"+prefix+":"+strings.ToLower(name))
	})
}

// prefixOf returns the "kit" of "kit:".
func prefixOf(before string) string {
	if rest, found := strings.CutSuffix(before, ":"); found {
		return lastWord(rest)
	}
	return ""
}

// isPrefix reports whether what follows makes a name the "kit" of "kit:notes" or "kit@market".
func isPrefix(after string) bool {
	return len(after) > 1 && (after[0] == ':' || after[0] == '@') && isAlphanumeric(after[1])
}

func endsWord(r rune) bool { return r >= 128 || r != '-' && r != '_' && !isAlphanumeric(byte(r)) }

func lastWord(text string) string {
	return strings.ToLower(text[len(strings.TrimRightFunc(text, func(r rune) bool { return !endsWord(r) })):])
}

func firstWord(text string) string {
	if end := strings.IndexFunc(text, endsWord); end >= 0 {
		text = text[:end]
	}
	return strings.ToLower(text)
}
