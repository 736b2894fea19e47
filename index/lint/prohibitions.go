package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// longestLine is the length past which a line is taken for embedded data, and not for prose.
const longestLine = 4096

var neverCommand = regexp.MustCompile("(?:^|[^\\w])(?:[Nn]ever|NEVER)[*:_ ]+(?:(?i:run|use|call|execute|do) )?" +
	"`((?:git|gh|rm|sudo|npm|npx|pnpm|yarn|pip|docker|kubectl|terraform|curl|chmod|cargo|make|aws)\\b[^`]*)`")

func reportUnenforcedProhibitions(c *pass) {
	var rules []string
	for _, file := range c.Settings {
		for _, list := range []string{"deny", "ask"} {
			for _, rule := range file.Root.Get("permissions").Get(list).Texts() {
				if vocab.WhyDropped(list, rule) == "" {
					rules = append(rules, rule)
				}
			}
		}
	}
	// A hook's script is not analysed, so any hook on the Bash tool is assumed to enforce the prohibitions.
	if slices.ContainsFunc(c.Items, func(item *model.Item) bool {
		h := item.Handler
		return h != nil && item.Status.Usable() && h.Event == "PreToolUse" &&
			(isMatchAllPattern(h.Matcher) || mayMatchAnyName(h.Matcher, vocab.Names{"Bash"}))
	}) {
		return
	}
	for _, item := range c.Items {
		if !isChecked(item) || item.Status == model.Library {
			continue
		}
		for _, command := range c.bodies[item].forbiddenCommands() {
			if !rulesCoverBashCommand(rules, command.text) && !rulesCoverBashCommand(item.Fields.DisallowedTools, command.text) {
				c.report(item, command.line, "No deny rule or hook stops %s, so this line only asks.", command.text)
				break
			}
		}
	}
}

// findForbiddenCommands lists, by line, the shell commands that a body says never to run.
func findForbiddenCommands(body string, firstLine int) (commands []bodyExcerpt) {
	// These fragments find never, Never and NEVER. A search that starts with a rare letter is faster.
	for _, needle := range []string{"ver", "VER"} {
		for number, line := range linesContaining(body, firstLine, needle) {
			if len(line) > longestLine || !strings.Contains(line, "`") || !containsAny(line, []string{"never", "Never", "NEVER"}) {
				continue
			}
			if match := neverCommand.FindStringSubmatch(line); match != nil {
				commands = append(commands, bodyExcerpt{match[1], number})
			}
		}
	}
	slices.SortFunc(commands, func(a, b bodyExcerpt) int { return a.line - b.line })
	return commands
}

func rulesCoverBashCommand(rules []string, command string) bool {
	return slices.ContainsFunc(rules, func(entry string) bool {
		tool, specifier := vocab.SplitRule(entry)
		prefix, _, _ := strings.Cut(specifier, "*")
		prefix = strings.TrimRight(prefix, ": ")
		return tool == "Bash" && (strings.HasPrefix(command, prefix) || strings.HasPrefix(prefix, command))
	})
}
