package main

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/review"
)

// printReview prints a review as text. The changes that need attention come last, because people read a log from its end.
func printReview(t *terminalWriter, result review.Report, failed bool) error {
	remarks, rest := result.Subjects()
	for _, subjects := range [][]review.Subject{rest, remarks} {
		for _, subject := range subjects {
			first := subject.Changes[0]
			place := fmt.Sprintf("%s:%d", first.Path, first.Line)
			if first.Repo != result.Repo {
				place = first.Repo + "/" + place
			}
			t.printLine("%s  %s", t.applyStyle(bold, first.Name), t.applyStyle(faint, place))
			for _, change := range subject.Changes {
				t.printChange(change)
			}
			t.printLine("")
		}
	}
	for _, line := range append(result.Costs(), result.UnreadLines()...) {
		t.printLine("%s", display.Printable(line))
	}
	if failed {
		t.printLine("%s: %s", t.applyStyle(red, "Failed"), result.Headline())
	} else {
		t.printLine("%s", result.Headline())
	}
	return t.Flush()
}

func (t *terminalWriter) printChange(change review.Change) {
	mark, rule := " ", ""
	if change.Severity == model.Note {
		mark = t.applyStyle(yellow, "!")
	} else if change.Severity != "" {
		mark = t.applyStyle(severityStyles[change.Severity], "! "+string(change.Severity)+":")
	}
	if change.Type == review.Finding || change.Type == review.Fixed {
		rule = " " + t.applyStyle(faint, "["+change.Rule+"]")
	}
	t.printLine("  %s %s%s", mark, display.Printable(change.Message), rule)
	var text strings.Builder
	for _, words := range change.Description {
		switch trimmed := strings.TrimSuffix(words.Text, " "); {
		case words.Added:
			text.WriteString(t.applyStyle(green, "{+"+trimmed+"+}") + words.Text[len(trimmed):])
		case words.Removed:
			text.WriteString(t.applyStyle(red, "[-"+trimmed+"-]") + words.Text[len(trimmed):])
		default:
			text.WriteString(t.applyStyle(faint, words.Text))
		}
	}
	if text.Len() > 0 {
		t.printLine("      %s", text.String())
	}
}
