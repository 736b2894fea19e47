package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

const (
	// restoredTokens is how much of a skill comes back after compaction.
	restoredTokens = 5000
	// advisedLines is the length that Claude Code advises a SKILL.md to stay under.
	advisedLines = 500
	// maxMemoryFiles bounds the searches through one skill.
	maxMemoryFiles = 8
	// longestLine tells prose from embedded data.
	longestLine = 4096
)

// AboutAnatomy reports whether a rule judges how a skill is built.
func AboutAnatomy(id string) bool {
	return slices.ContainsFunc(anatomyRules, func(r rule) bool { return r.id == id })
}

var anatomyRules = []rule{{
	id: "huge-skill", severity: model.Note, title: "A skill is one huge file",
	explanation: "It has over 500 lines and no other Markdown file. The whole body loads on every use, and after compaction only its first 5,000 tokens come back. Keep the workflow in ´SKILL.md´, and move examples and reference material to files that it links to.",
	failing:     skillSaying("List the commits.\n" + `\{2000 times}An example.`),
	passing:     skillSaying("List the commits. See [the examples](examples.md).") + file(".claude/skills/notes/examples.md", `\{2000 times}An example.`),
	checkItem: func(c *pass, item *model.Item) {
		if item.Kind != model.Skill || strings.Count(item.Body, "\n") <= advisedLines || slices.ContainsFunc(item.Files, func(f model.File) bool { return f.Text != "" }) {
			return
		}
		if tokens := model.Tokens(item.Body); tokens > restoredTokens {
			c.report(item, item.BodyLine, "The body is about %d tokens, all in one file. After compaction only the first %d come back.", tokens, restoredTokens)
		}
	},
}, {
	id: "unconfirmed-action", severity: model.Note, title: "An outward action has no confirmation",
	explanation: "Claude may pick this skill or command by itself, and one of its steps pushes, merges, publishes or destroys without stopping for a person. Add a step that asks first, or set ´disable-model-invocation: true´.",
	failing:     skillSaying("1. Write the notes.\n2. Run ´npm publish´."),
	passing:     skillSaying("1. Write the notes.\n2. Ask the user to confirm.\n3. Run ´npm publish´."),
	checkItem:   unconfirmedAction,
}, {
	id: "write-only-memory", severity: model.Note, title: "A memory file is written and never read",
	explanation: "The skill records what it learns, but no step reads the record, so nothing carries over. Read the file in the first step.",
	failing:     skillSaying("Append what you learned to ´memory.md´."),
	passing:     skillSaying("Read ´memory.md´ first.\nAppend what you learned to ´memory.md´."),
	checkItem:   writeOnlyMemory,
}, {
	id: "unenforced-never", severity: model.Note, title: "A \"never\" has nothing behind it",
	explanation: "Text only guides the model. If a shell command must never run, add a deny rule or a ´PreToolUse´ hook. Each file gets one note.",
	failing:     skillSaying("Never run ´git push --force´."),
	passing:     skillSaying("Never run ´git push --force´.") + settings(`{"permissions": {"deny": ["Bash(git push --force *)"]}}`),
	check:       unenforcedNevers,
}}

var (
	pausePhrases = phrases("askuserquestion|ask the user|ask user|ask for confirm|ask for approv|ask for permission|ask before|ask first|ask whether|" +
		"confirm with|confirm before|user confirm|user approv|user to confirm|user to approve|explicit confirm|explicit approv|human approv|" +
		"get approval|get confirmation|wait for the user|wait for user|wait for approval|wait for confirm|shall i |may i |(y/n)|[y/n]|" +
		"询问用户|用户确认|等待用户|ユーザーに確認|承認を得")
	negations = phrases("never|not |n't|avoid|no need|instead of|forbid|block|❌|不要|禁止|无需")
)

// Pauses returns the lines of an item's body at which it stops for a person.
func Pauses(item *model.Item) []int {
	var lines []int
	number := item.BodyLine
	for line := range strings.Lines(strings.ToLower(item.Body)) {
		if slices.ContainsFunc(pausePhrases, func(phrase string) bool {
			before, _, found := strings.Cut(line, phrase)
			// "Do not ask the user" is no pause, but "never push without user approval" is one.
			before = before[strings.LastIndexAny(before, ".,;:")+1:]
			return found && containsAny(before, negations) == strings.Contains(before, "without")
		}) {
			lines = append(lines, number)
		}
		number++
	}
	return lines
}

var outwardActions = newSieve(phrases("git push|gh pr merge|gh release create|npm publish|cargo publish|twine upload|terraform apply|terraform destroy|kubectl delete"))

func unconfirmedAction(c *pass, item *model.Item) {
	if item.Kind == model.Agent || !item.Choosable() {
		return
	}
	orders := map[int]string{}
	for _, action := range outwardActions.heldBy(item.Body) {
		for number, line := range linesWith(item.Body, item.BodyLine, action) {
			if isOrder(line, action) {
				orders[number] = action
			}
		}
	}
	first := firstInStep(item, slices.Sorted(maps.Keys(orders)))
	if first > 0 && Pauses(item) == nil {
		c.report(item, first, "It runs %s, and never stops for a person. Claude may start it unasked.", orders[first])
	}
}

// isOrder tells a command to be run from one that is forbidden, tried or discussed.
func isOrder(line, action string) bool {
	before, after, _ := strings.Cut(strings.ToLower(line), action)
	before = strings.TrimLeft(before, " \t$0123456789.")
	told := before == "" || strings.HasSuffix(before, "run `") || strings.HasSuffix(before, "&& ") || strings.HasSuffix(before, "with `")
	return told && !containsAny(before, negations) && !strings.Contains(after, "dry-run")
}

var (
	numbered    = regexp.MustCompile(`^\s*\d+[.)] `)
	stepHeading = regexp.MustCompile(`(?i)^#+ \W*(?:step|phase|stage|步骤|阶段|ステップ)`)
)

// firstInStep returns the first of some ascending lines that is in a step of a
// workflow and not a sample in reference material, or 0.
func firstInStep(item *model.Item, lines []int) int {
	inStep, underHeading := false, false
	for number, text := range Unfenced(item.Body, item.BodyLine) {
		for ; len(lines) > 0 && lines[0] < number; lines = lines[1:] {
			if inStep {
				return lines[0]
			}
		}
		switch {
		case len(lines) == 0:
			return 0
		case strings.HasPrefix(text, "#"):
			underHeading = stepHeading.MatchString(text)
			inStep = underHeading
		case numbered.MatchString(text):
			inStep = true
		case text[0] > ' ':
			inStep = underHeading
		}
	}
	if inStep && len(lines) > 0 {
		return lines[0]
	}
	return 0
}

var (
	memoryFile = regexp.MustCompile(`(?i)[\w.-]*(?:memory|memories|learnings|lessons)[\w.-]*\.(?:md|jsonl?|ya?ml|txt)\b`)
	writing    = regexp.MustCompile(`(?i)\b(?:append|write|save|record|log|add|update|store)\b|写入|追加|记录`)
	reading    = regexp.MustCompile(`(?i)\b(?:read|load|check|consult|review|recall|search|see|cat|grep)|读取|查看|加载`)
)

func writeOnlyMemory(c *pass, item *model.Item) {
	// An agent's own memory and Claude Code's MEMORY.md are read without being asked for.
	if item.Kind != model.Skill {
		return
	}
	written := map[string]int{}
	for _, extension := range []string{".md", ".json"} {
		for number, line := range linesWith(item.Body, item.BodyLine, extension) {
			if !containsAny(strings.ToLower(line), []string{"memor", "learnings", "lessons"}) {
				continue
			}
			if at := memoryFile.FindStringIndex(line); at != nil && writing.MatchString(line[:at[0]]) {
				if name := line[at[0]:at[1]]; written[name] == 0 && len(written) < maxMemoryFiles && name != "MEMORY.md" {
					written[name] = number
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if !isRead(item.Body, name) && !slices.ContainsFunc(item.Files, func(f model.File) bool { return isRead(f.Text, name) }) {
			c.report(item, written[name], "It writes to %s, and no step reads that file.", name)
			return
		}
	}
}

// isRead takes any mention that is not an order to write for a reading.
func isRead(text, name string) bool {
	for _, line := range linesWith(text, 1, name) {
		if reading.MatchString(line) || !writing.MatchString(line) {
			return true
		}
	}
	return false
}

var neverCommand = regexp.MustCompile("(?:^|[^\\w])(?:[Nn]ever|NEVER)[*:_ ]+(?:(?i:run|use|call|execute|do) )?`((?:git|gh|rm|sudo|npm|npx|pnpm|yarn|pip|docker|kubectl|terraform|curl|chmod|cargo|make|aws)\\b[^`]*)`")

func unenforcedNevers(c *pass) {
	var rules []string
	for _, file := range c.Settings {
		permissions := file.Root.Get("permissions")
		rules = slices.Concat(rules, permissions.Get("deny").Texts(), permissions.Get("ask").Texts())
	}
	// What a hook's script checks is not known, so any hook on Bash may be the guard.
	if slices.ContainsFunc(c.Items, func(item *model.Item) bool {
		h := item.Handler
		return h != nil && item.Status.Usable() && h.Event == "PreToolUse" && (matchesAll(h.Matcher) || mayMatch(h.Matcher, vocab.Names{"Bash"}))
	}) {
		return
	}
	for _, item := range c.Items {
		if !judged(item) || item.Status == model.Library {
			continue
		}
		first, forbidden := 0, ""
		for _, needle := range []string{"ever", "NEVER"} {
			for number, line := range linesWith(item.Body, item.BodyLine, needle) {
				if first > 0 && number > first || len(line) > longestLine || !strings.Contains(line, "`") {
					continue
				}
				if match := neverCommand.FindStringSubmatch(line); match != nil && !denies(rules, match[1]) && !denies(item.Fields.DisallowedTools, match[1]) {
					first, forbidden = number, match[1]
				}
			}
		}
		if first > 0 {
			c.report(item, first, "No deny rule or hook stops %s, so this line only asks.", forbidden)
		}
	}
}

func denies(rules []string, command string) bool {
	return slices.ContainsFunc(rules, func(entry string) bool {
		tool, specifier := vocab.SplitRule(entry)
		prefix, _, _ := strings.Cut(specifier, "*")
		prefix = strings.TrimRight(prefix, ": ")
		return tool == "Bash" && (strings.HasPrefix(command, prefix) || strings.HasPrefix(prefix, command))
	})
}
