package main

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/review"
)

// printReview prints a review as text. The changes that need attention come last, because people read a log from its end.
func printReview(t *terminal, result review.Report, failed bool) error {
	remarks, rest := result.Subjects()
	for _, subjects := range [][]review.Subject{rest, remarks} {
		for _, subject := range subjects {
			first := subject.Changes[0]
			place := fmt.Sprintf("%s:%d", first.Path, first.Line)
			if first.Repo != result.Repo {
				place = first.Repo + "/" + place
			}
			t.line("%s  %s", t.styled(bold, first.Name), t.styled(faint, place))
			for _, change := range subject.Changes {
				t.change(change)
			}
			t.line("")
		}
	}
	for _, line := range append(result.Costs(), result.UnreadLines()...) {
		t.line("%s", display.Printable(line))
	}
	if failed {
		t.line("%s: %s", t.styled(red, "Failed"), result.Headline())
	} else {
		t.line("%s", result.Headline())
	}
	return t.Flush()
}

func (t *terminal) change(change review.Change) {
	mark, rule := " ", ""
	if change.Severity == model.Note {
		mark = t.styled(yellow, "!")
	} else if change.Severity != "" {
		mark = t.styled(severityStyles[change.Severity], "! "+string(change.Severity)+":")
	}
	if change.Type == review.Finding || change.Type == review.Fixed {
		rule = " " + t.styled(faint, "["+change.Rule+"]")
	}
	t.line("  %s %s%s", mark, display.Printable(change.Message), rule)
	var text strings.Builder
	for _, words := range change.Description {
		switch trimmed := strings.TrimSuffix(words.Text, " "); {
		case words.Added:
			text.WriteString(t.styled(green, "{+"+trimmed+"+}") + words.Text[len(trimmed):])
		case words.Removed:
			text.WriteString(t.styled(red, "[-"+trimmed+"-]") + words.Text[len(trimmed):])
		default:
			text.WriteString(t.styled(faint, words.Text))
		}
	}
	if text.Len() > 0 {
		t.line("      %s", text.String())
	}
}
