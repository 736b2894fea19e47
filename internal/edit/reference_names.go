package edit

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/impact"
)

const kindWord = `(sub-?agent|agent|skill|command|plugin)`

var (
	prefixBefore = regexp.MustCompile(`(?:[A-Za-z0-9][\w-]*:)+$`)
	prefixAfter  = regexp.MustCompile(`^(:[\w*{<$]|@[A-Za-z])`)
	slashBefore  = regexp.MustCompile(`(?:^|[^\w./<>}*)\]-]|\*\*)/$`)
	httpMethod   = regexp.MustCompile("\\b(?:GET|POST|PUT|PATCH|DELETE)[ `|]+/$")
	// kindBefore finds call syntax and settings, as in `Skill(x`, `subagent_type: "x` and `--agent x`.
	kindBefore = regexp.MustCompile("(?i)(?:" + kindWord + `(?:_?(?:type|name))?\\?["'*]*` +
		`(?:\s*(?:[:=]=*|\()[\s*]*\\?["'` + "`" + `]?|\s+[*"'` +
		"`" + `]+)|["']` + kindWord + `s["'](?:, | / )["']|--` + kindWord + `\s+|\b(task)\(["']?|@(agent)-|(?:claude |/)(plugin) \w+ )$`)
	kindAfter  = regexp.MustCompile("(?i)^[*`\"']*(?:\\s" + kindWord + `\b|\s?(技能|スキル|命令|コマンド|代理|エージェント))`)
	kindInLine = regexp.MustCompile(`(?i)` + kindWord)
	// A name between "the" and "skill" is a name, but "review" in "a code review skill" is not. "The test command" may be a shell's.
	articleBefore = regexp.MustCompile("(?i)(?:\\b(?:the|use|invoke|launch|spawn|run|call|load) |[*`\"']|" +
		"[\\p{Han}\\p{Hiragana}\\p{Katakana}] ?)$")
	// programBefore finds the places in a shell line at which a word is a program or a package.
	programBefore = regexp.MustCompile(`(?:\b(?:npx|uvx|bunx|which|import|-v|` +
		`(?:npm|pnpm|yarn|bun|pip3?|pipx|brew|cargo|uv|go|gem) \w+)(?: -\S+)* )$`)
	commandStart  = regexp.MustCompile("(?:^\\s*(?:\\$ )?|`|&& |\\$\\()$")
	argumentAfter = regexp.MustCompile(`^ (?:--?)?[a-z<]`)
	// keyBefore finds the key whose value is the word, or a list with the word.
	keyBefore   = regexp.MustCompile(`([\w-]+)["']?\s*[:=]\s*[\[{]?(?:\s*["'^(]*[\w:/-]+["']?\s*[,|])*\s*["'^(/]*$`)
	valueEnd    = regexp.MustCompile(`^["')$]*\s*(?:$|[,|\]}#:])`)
	entryBefore = regexp.MustCompile(`^\s*(?:- )?["']?/?$`)
	openingKey  = regexp.MustCompile(`([\w-]+)["']?\s*[:=]\s*[\[{(]?\s*$`)
)

// kindsByWord gives the kinds that a word beside a name, or a key above it, allows.
var kindsByWord = func() map[string][]model.Kind {
	byWord := map[string][]model.Kind{}
	add := func(words string, kinds ...model.Kind) {
		for word := range strings.FieldsSeq(words) {
			byWord[word] = kinds
		}
	}
	add("agent agents subagent sub-agent subagents subagent_type task matcher 代理 エージェント", model.Agent)
	add("skill skills skill_name skilloverrides command commands 技能 スキル 命令 コマンド", model.Skill, model.Command)
	add("expect reject expected_skill expected_skills", model.Skill, model.Command, model.Agent)
	add("plugin dependencies", model.Plugin)
	return byWord
}()

// isDistinctive reports whether a name cannot be an everyday word.
func isDistinctive(word string) bool { return strings.ContainsAny(word, "-_") }

func isEnclosed(before, after string) bool {
	return slices.ContainsFunc([]string{"``", `""`, "''", "[]", "****", "「」"}, func(pair string) bool {
		return strings.HasSuffix(before, pair[:len(pair)/2]) && strings.HasPrefix(after, pair[len(pair)/2:])
	})
}

// prefix returns the "kit:" of "kit:notes".
func (o occurrence) prefix() string {
	return prefixBefore.FindString(strings.ReplaceAll(o.before, "@agent-", " "))
}

func (r *rewriter) isOwnPrefix(o occurrence) bool {
	return o.prefix() != "" && slices.ContainsFunc(r.item.Placements, func(p model.Placement) bool {
		return slices.ContainsFunc(append(p.Names(), p.Plugin+":"+o.word), func(name string) bool {
			written := ":" + o.prefix() + o.word
			return strings.HasSuffix(":"+name, written) || strings.HasSuffix(written, ":"+name) && name != o.word
		})
	})
}

func (o occurrence) isMarkdown() bool {
	return slices.Contains([]string{".md", ".mdx", ".mdc", ".txt"}, path.Ext(o.file))
}

// isInCode reports whether the line is in a fenced block, or in a file that is not prose.
func (o occurrence) isInCode() bool {
	fenced := false
	for _, line := range o.lines[:o.number-1] {
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```")
	}
	return fenced || !o.isMarkdown()
}

// key returns the key of YAML or JSON whose value is the word, or a list with the word. It is in lower case.
func (o occurrence) key() string {
	if !valueEnd.MatchString(o.after) {
		return ""
	}
	if match := keyBefore.FindStringSubmatch(o.before); match != nil {
		return strings.ToLower(match[1])
	}
	if !entryBefore.MatchString(o.before) {
		return ""
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t-")) }
	for _, line := range slices.Backward(o.lines[:o.number-1]) {
		if indent(line) < indent(o.before+o.written) {
			if match := openingKey.FindStringSubmatch(line); match != nil {
				return strings.ToLower(match[1])
			}
			break
		}
	}
	return ""
}

// kinds returns the kinds that the text around a word makes it the name of, or nil if nothing marks it as a name.
func (o occurrence) kinds() []model.Kind {
	kindsIn := func(match []string) []model.Kind { return kindsByWord[strings.ToLower(strings.Join(match[1:], ""))] }
	key, isOurs := o.key(), strings.HasPrefix(path.Base(o.file), ".skillatlas")
	// In source code, "/search" is more often a route, and "command" a program.
	nearItems := o.isMarkdown() || o.owner != nil || isOurs || strings.Contains(strings.ToLower(o.file+o.before), "claude") ||
		strings.HasPrefix(o.file, ".github/") || isDistinctive(o.word)
	switch before, after := kindBefore.FindStringSubmatch(o.before), kindAfter.FindStringSubmatch(o.after); {
	case slashBefore.MatchString(o.before):
		if nearItems && !httpMethod.MatchString(o.before) {
			return kindsByWord["skill"]
		}
	case isOurs && (key == "from" || key == "to"):
		return kindsByWord["expect"]
	case key == "command" && !isDistinctive(o.word):
	case kindsByWord[key] != nil && key != "task":
		return kindsByWord[key]
	case after != nil && (isDistinctive(o.word) || o.written == o.word && articleBefore.MatchString(o.before) && after[0] != " command"):
		return kindsIn(after)
	case before != nil && (isDistinctive(o.word) || !strings.HasPrefix(o.after, " ") || strings.HasSuffix(o.before, "-") ||
		strings.Contains(before[0], "--")):
		return kindsIn(before)
	}
	return nil
}

// decideName returns why a word stays, or "" if it is the item's name.
func (r *rewriter) decideName(o occurrence, namesItem bool) Why {
	isJoined := strings.HasSuffix(o.before, "-") && !strings.HasSuffix(o.before, "@agent-") || strings.HasSuffix(o.before, "__") ||
		strings.HasSuffix(o.before, ".") || strings.HasPrefix(o.after, "__")
	onEdge := slices.Contains(r.onEdge[fileLine{o.file, o.number}], r.item)
	kinds, prefix, isCall := o.kinds(), o.prefix(), r.calls[fileLine{o.file, o.number}]
	switch {
	case o.written != o.word && (inCaseOf(o.written, o.word, o.word) == "" || (!isCall || namesItem) && !isDistinctive(o.word)):
		return cmp.Or(unless(!isDistinctive(o.word) && kindAfter.FindString(o.after) == "", Spelling), PlainWord)
	case isJoined:
		return OtherName
	case prefixAfter.MatchString(o.after):
		return unless(r.isPluginPrefix(o), OtherName)
	case r.isOwnPrefix(o):
		return r.decideAmong(o, slices.DeleteFunc(slices.Clone(r.namesakes), func(other *model.Item) bool {
			return other.Name != r.item.Name || kinds != nil && !slices.Contains(kinds, other.Kind)
		}))
	case prefix != "" && kindsByWord[strings.ToLower(strings.TrimSuffix(prefix, ":"))] == nil:
		return OtherName
	case strings.HasSuffix(o.before, "#"):
		// A link to a heading follows the heading, which changes only if it spells the name.
		return unless(isDistinctive(o.word) && slices.ContainsFunc(o.lines, func(line string) bool {
			return strings.HasPrefix(line, "#") && strings.Trim(line, "#`/* ") == o.word
		}) && r.decideAmong(o, r.namesakes) == "", Unsure)
	case o.key() == "name" && path.Base(path.Dir(o.file)) == ".claude-plugin":
		return unless(r.isManifestName(o), OtherName)
	case namesItem && isEnclosed(o.before, o.after) && strings.HasPrefix(strings.TrimLeft(o.after, "`*"), "]("):
		return "" // The text of a link to the item.
	case kinds == nil && (o.isProgram() || r.followsOwner(o)):
		return Unsure
	case kinds != nil:
		return r.decideAmong(o, slices.DeleteFunc(slices.Clone(r.namesakes), func(other *model.Item) bool {
			// People call a skill that forks an agent, and the reverse, so a kind decides only between namesakes.
			return !slices.Contains(kinds, other.Kind) && (len(r.namesakes) > 1 || !isDistinctive(o.word) && !onEdge)
		}))
	}
	line := o.lines[o.number-1]
	enclosed := isEnclosed(o.before, o.after) || strings.HasSuffix(o.before, "@") || strings.HasSuffix(o.before, "$")
	switch {
	case isDistinctive(o.word), isCall && len(impact.Offsets(line, o.word)) == 1, enclosed && isCall,
		enclosed && (onEdge || namesItem) && strings.HasPrefix(o.after, "`"),
		enclosed && !o.isMarkdown() && strings.Contains(strings.ToLower(o.before), string(r.item.Kind)) && r.item.Kind != model.Command:
		return r.decideAmong(o, r.namesakes)
	case enclosed, slashBefore.MatchString(o.before), strings.Trim(line, "#-*) \t") == o.word, strings.Contains(line, "| "+o.word+" "),
		o.key() != "", onEdge && !namesItem, kindAfter.MatchString(o.after), kindInLine.MatchString(line) && !o.isMarkdown():
		return Unsure
	}
	return PlainWord
}

// followsOwner reports whether a name may be that of a repository or a package, as in "owner/name". After another item's name, the slash
// means "or".
func (r *rewriter) followsOwner(o occurrence) bool {
	first := strings.Trim(o.pathHead(), "/*")
	return first != "" && isDistinctive(o.word) &&
		!slices.ContainsFunc(r.snapshot.Items, func(other *model.Item) bool { return vocab.BareName(other.Name) == first })
}

// isProgram reports whether the word may be a program or a package. Skills are often named after the one that they teach.
func (o occurrence) isProgram() bool {
	name := path.Base(o.file)
	isPackageList := strings.Contains(name, "lock") && !o.isMarkdown() || slices.Contains([]string{"package.json", "pyproject.toml",
		"requirements.txt", "Cargo.toml", "go.mod"}, name)
	return isPackageList || programBefore.MatchString(o.before) || commandStart.MatchString(o.before) &&
		argumentAfter.MatchString(o.after) && (strings.HasSuffix(o.before, "`") || o.isInCode())
}

// isPluginPrefix reports whether the word is the renamed plugin in "kit:notes" or "kit@market".
func (r *rewriter) isPluginPrefix(o occurrence) bool {
	return r.item.Kind == model.Plugin && o.prefix() == "" && slices.ContainsFunc(r.snapshot.Items, func(other *model.Item) bool {
		if o.after[0] == '@' {
			return other.Kind == model.Marketplace && strings.HasPrefix(o.after[1:], other.Name) || isDistinctive(o.word) && !o.isProgram()
		}
		name := strings.TrimPrefix(other.Name, o.word+":")
		return other.Plugin == o.word && (isDistinctive(o.word) || strings.HasPrefix(o.after[1:], name) ||
			strings.HasPrefix(o.after[1:], vocab.BareName(name)) || o.after[1] == '*' || strings.HasSuffix(o.before, "/"))
	})
}

// isManifestName reports whether a manifest's name is that of the renamed plugin.
func (r *rewriter) isManifestName(o occurrence) bool {
	if path.Base(o.file) != "marketplace.json" {
		return o.file == r.item.Path
	}
	above := strings.Join(o.lines[:o.number-1], "\n") + o.before
	return r.item.Kind == model.Plugin && strings.Count(above, "[") > strings.Count(above, "]") &&
		strings.Count(above, "{")-strings.Count(above, "}") == 2
}

// decideAmong returns "" if the item is the one that an occurrence means, out of some of its namesakes. The call graph decides where
// it can. Otherwise a file means the item that it belongs to, or the one in its own project or plugin, or the one that loads.
func (r *rewriter) decideAmong(o occurrence, candidates []*model.Item) Why {
	onEdge := slices.DeleteFunc(slices.Clone(candidates), func(other *model.Item) bool {
		return !slices.Contains(r.onEdge[fileLine{o.file, o.number}], other)
	})
	if len(onEdge) > 0 {
		candidates = onEdge
	}
	if !slices.Contains(candidates, r.item) {
		return OtherName
	}
	nearness := func(item *model.Item) []int {
		depth := 0
		if item.Root == "." || source.Below(o.file, item.Root) {
			depth = 1 + len(strings.TrimPrefix(item.Root, "."))
		}
		owns := 0
		if o.owner != nil && o.owner.ID == item.ID && item.Kind.Callable() {
			owns = 1
		}
		return []int{owns, depth, -slices.Index(model.Statuses(), item.Status)}
	}
	why := Why("")
	for _, other := range candidates {
		switch order := slices.Compare(nearness(other), nearness(r.item)); {
		case other == r.item:
		case order > 0 && other.Kind.Namespace() == r.item.Kind.Namespace():
			return OtherName
		case order >= 0, !other.Kind.Callable() != !r.item.Kind.Callable() && len(onEdge) == 0:
			why = Unsure
		}
	}
	return why
}
