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
	pausePhrases = splitOnBars("askuserquestion|ask the user|ask user|ask for confirm|ask for approv|ask for permission|" +
		"ask before|ask first|ask whether|confirm with|confirm before|user confirm|user approv|user to confirm|user to approve|" +
		"explicit confirm|explicit approv|human approv|" +
		"get approval|get confirmation|wait for the user|wait for user|wait for approval|wait for confirm|shall i |may i |(y/n)|[y/n]|" +
		"询问用户|用户确认|等待用户|ユーザーに確認|承認を得")
	negations = splitOnBars("never|not |n't|avoid|no need|instead of|forbid|block|❌|不要|禁止|无需")
)

// Pauses returns the numbers of the lines at which an item's instructions tell the model to wait for the user.
func Pauses(item *model.Item) []int { return findLinesWaitingForUser(item.Body, item.BodyLine) }

func findLinesWaitingForUser(body string, firstLine int) []int {
	var lines []int
	number := firstLine
	for line := range strings.Lines(strings.ToLower(body)) {
		if slices.ContainsFunc(pausePhrases, func(phrase string) bool {
			before, _, found := strings.Cut(line, phrase)
			// "Do not ask the user" does not make the model wait for the user, but "never push without user approval" does.
			before = before[strings.LastIndexAny(before, ".,;:")+1:]
			return found && containsAny(before, negations) == strings.Contains(before, "without")
		}) {
			lines = append(lines, number)
		}
		number++
	}
	return lines
}

var outwardActions = splitOnBars("git push|gh pr merge|gh release create|npm publish|cargo publish|twine upload|" +
	"terraform apply|terraform destroy|kubectl delete")

var actionsByFirstByte = func() (table [256][]string) {
	for _, action := range outwardActions {
		table[action[0]] = append(table[action[0]], action)
	}
	return table
}()

func reportUnconfirmedAction(c *pass, item *model.Item) {
	if item.Kind == model.Agent || !item.Choosable() {
		return
	}
	if action := c.bodies[item].unconfirmedAction(); action.line > 0 {
		c.report(item, action.line, "It runs %s, and never stops for a person. Claude may start it unasked.", action.text)
	}
}

// firstUnconfirmedAction finds the first step that pushes, publishes or destroys something, in a body that never stops to
// ask a person.
func firstUnconfirmedAction(body string, firstLine int) bodyExcerpt {
	orders := map[int]string{}
	for _, action := range findRiskyCommands(body) {
		for number, line := range linesContaining(body, firstLine, action) {
			if isInstructionToRun(line, action) {
				orders[number] = action
			}
		}
	}
	first := firstLineInWorkflowStep(body, firstLine, slices.Sorted(maps.Keys(orders)))
	if first == 0 || findLinesWaitingForUser(body, firstLine) != nil {
		return bodyExcerpt{}
	}
	return bodyExcerpt{orders[first], first}
}

// findRiskyCommands lists the commands in a body that push, publish or destroy something. It looks only at positions where a shell command
// can start, which is far quicker than searching the whole body for each command.
func findRiskyCommands(body string) []string {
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

// isInstructionToRun reports whether a line says to run a command, and does not forbid it, dry-run it or merely discuss it.
func isInstructionToRun(line, action string) bool {
	before, after, _ := strings.Cut(strings.ToLower(line), action)
	before = strings.TrimLeft(before, " \t$0123456789.")
	told := before == "" || strings.HasSuffix(before, "run `") || strings.HasSuffix(before, "&& ") || strings.HasSuffix(before, "with `")
	return told && !containsAny(before, negations) && !strings.Contains(after, "dry-run")
}

var (
	numbered    = regexp.MustCompile(`^\s*\d+[.)] `)
	stepHeading = regexp.MustCompile(`(?i)^#+ \W*(?:step|phase|stage|步骤|阶段|ステップ)`)
)

// firstLineInWorkflowStep returns the first of the given line numbers that is part of a workflow step, as opposed to an example in
// reference material. It returns 0 if there is none. The line numbers must be in ascending order.
func firstLineInWorkflowStep(body string, firstLine int, lines []int) int {
	inStep, underHeading := false, false
	for line := range text.Lines(body, firstLine) {
		if isInCodeBlock(line) {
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
