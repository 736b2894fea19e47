package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

var (
	pausePhrases = phrases("askuserquestion|ask the user|ask user|ask for confirm|ask for approv|ask for permission|" +
		"ask before|ask first|ask whether|confirm with|confirm before|user confirm|user approv|user to confirm|user to approve|" +
		"explicit confirm|explicit approv|human approv|" +
		"get approval|get confirmation|wait for the user|wait for user|wait for approval|wait for confirm|shall i |may i |(y/n)|[y/n]|" +
		"询问用户|用户确认|等待用户|ユーザーに確認|承認を得")
	negations = phrases("never|not |n't|avoid|no need|instead of|forbid|block|❌|不要|禁止|无需")
)

// Pauses returns the lines of an item's body at which it stops for a person.
func Pauses(item *model.Item) []int { return pauses(item.Body, item.BodyLine) }

func pauses(body string, firstLine int) []int {
	var lines []int
	number := firstLine
	for line := range strings.Lines(strings.ToLower(body)) {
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

var outwardActions = phrases("git push|gh pr merge|gh release create|npm publish|cargo publish|twine upload|" +
	"terraform apply|terraform destroy|kubectl delete")

var actionsByFirstByte = func() (table [256][]string) {
	for _, action := range outwardActions {
		table[action[0]] = append(table[action[0]], action)
	}
	return table
}()

func unconfirmedAction(c *pass, item *model.Item) {
	if item.Kind == model.Agent || !item.Choosable() {
		return
	}
	if action := c.bodies[item].unconfirmedAction(); action.line > 0 {
		c.report(item, action.line, "It runs %s, and never stops for a person. Claude may start it unasked.", action.text)
	}
}

// firstUnconfirmedAction finds the first step that pushes, publishes or destroys something, in a body that never stops to
// ask a person.
func firstUnconfirmedAction(body string, firstLine int) excerpt {
	orders := map[int]string{}
	for _, action := range actionsIn(body) {
		for number, line := range linesWith(body, firstLine, action) {
			if isOrder(line, action) {
				orders[number] = action
			}
		}
	}
	first := firstInStep(body, firstLine, slices.Sorted(maps.Keys(orders)))
	if first == 0 || pauses(body, firstLine) != nil {
		return excerpt{}
	}
	return excerpt{orders[first], first}
}

// actionsIn lists the outward actions that stand where a command can start.
// Looking only there is far quicker than a search for each action.
func actionsIn(body string) []string {
	found := map[string]bool{}
	for _, opener := range []string{"\n", "`", "&& "} {
		for command := range strings.SplitSeq(body, opener) {
			for command != "" && command[0] <= '9' { // indentation, a prompt or a step's number
				command = command[1:]
			}
			if command == "" {
				continue
			}
			for _, action := range actionsByFirstByte[command[0]] {
				if strings.HasPrefix(command, action) {
					found[action] = true
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(outwardActions), func(action string) bool { return !found[action] })
}

// isOrder reports whether a line says to run a command, and does not forbid it, dry-run it or merely discuss it.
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
func firstInStep(body string, firstLine int, lines []int) int {
	inStep, underHeading := false, false
	for line := range text.Lines(body, firstLine) {
		if isCode(line) {
			continue
		}
		for ; len(lines) > 0 && lines[0] < line.Number; lines = lines[1:] {
			if inStep {
				return lines[0]
			}
		}
		switch {
		case len(lines) == 0:
			return 0
		case strings.HasPrefix(line.Text, "#"):
			underHeading = stepHeading.MatchString(line.Text)
			inStep = underHeading
		case numbered.MatchString(line.Text):
			inStep = true
		case line.Text != "" && line.Text[0] > ' ':
			inStep = underHeading
		}
	}
	if inStep && len(lines) > 0 {
		return lines[0]
	}
	return 0
}
