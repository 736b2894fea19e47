package plan

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	evidenceShown = 5
	// cellLimit stays below the 32,767 characters that a spreadsheet's cell holds.
	cellLimit = 30000
)

func (e Evidence) place() string { return fmt.Sprintf("%s/%s:%d", e.Repo, e.Path, e.Line) }

func placesOf(lines []Evidence) (all []string) {
	for _, line := range lines {
		all = append(all, line.place())
	}
	return all
}

func namesOf(s *index.Snapshot, ids []string) (all []string) {
	for _, id := range ids {
		all = append(all, s.Item(id).Name)
	}
	return all
}

// Markdown writes the actions for an issue or a wiki. Text from the repository is escaped, so it cannot become markup.
func Markdown(w io.Writer, s *index.Snapshot, plan Plan) error {
	var out strings.Builder
	out.WriteString("# Clean-up plan\n\n")
	if len(plan.Actions) == 0 {
		out.WriteString(Nothing + " " + plan.Coverage.Covered() + "\n")
	} else {
		fmt.Fprintf(&out, "%s, the most valuable first.\n", display.Counted(len(plan.Actions), "action"))
	}
	for i, action := range plan.Actions {
		fmt.Fprintf(&out, "\n## %d. %s\n\n%s\n\n", i+1, display.EscapeProse(action.Message), display.EscapeMessage(action.Why))
		fmt.Fprintf(&out, "- Owner: %s\n", cmp.Or(display.EscapeCode(strings.Join(action.Owners, ", ")), Unowned))
		if action.TokensSaved > 0 {
			fmt.Fprintf(&out, "- Saves about %d tokens\n", action.TokensSaved)
		}
		if len(action.Callers) > 0 {
			fmt.Fprintf(&out, "- Callers: %s\n", display.EscapeCode(strings.Join(namesOf(s, action.Callers), ", ")))
		}
		if len(action.Mentions) > 0 {
			fmt.Fprintf(&out, "- Named at: %s\n", display.EscapeCode(listed(placesOf(action.Mentions))))
		}
		for _, evidence := range action.Evidence[:min(len(action.Evidence), evidenceShown)] {
			fmt.Fprintf(&out, "- %s", display.EscapeCode(evidence.place()))
			if evidence.Text != action.Why {
				out.WriteString(": " + display.EscapeMessage(evidence.Text))
			}
			out.WriteString("\n")
		}
		if more := len(action.Evidence) - evidenceShown; more > 0 {
			fmt.Fprintf(&out, "- And %d more, which `--format json` lists\n", more)
		}
	}
	if len(plan.LeftOut) > 0 {
		out.WriteString("\n**Left out**\n\n")
	}
	for _, omission := range plan.LeftOut {
		out.WriteString("- " + omission.Message + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// CSV writes a row for each action.
func CSV(w io.Writer, s *index.Snapshot, plan Plan) error {
	rows := [][]string{
		{"rank", "type", "message", "why", "owners", "repositories", "items", "callers", "tokens_saved", "evidence", "mentions"},
	}
	for i, action := range plan.Actions {
		var evidence []string
		for _, e := range action.Evidence {
			evidence = append(evidence, e.place()+" "+e.Text)
		}
		rows = append(rows, []string{
			strconv.Itoa(i + 1), string(action.Type), cell(action.Message), cell(action.Why), cell(action.Owners...), cell(action.Repos...),
			cell(namesOf(s, action.Items)...), cell(namesOf(s, action.Callers)...), strconv.Itoa(action.TokensSaved), cell(evidence...),
			cell(placesOf(action.Mentions)...),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// cell joins texts into a CSV cell that a spreadsheet will not run as a formula. It also guards the text after each semicolon,
// since spreadsheets in some locales start a new cell there.
func cell(texts ...string) string {
	parts := strings.Split(model.Shorten(display.Visible(strings.Join(texts, " | ")), cellLimit), ";")
	for i, part := range parts {
		if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(part, ` "`)); strings.ContainsRune("=+-@＝＋－＠", first) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
