package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// maxBytes stays below GitHub's 65,536 characters however they are counted, with room for a marker.
	maxBytes = 65000
	// reserved is the space kept for the collapsed section's markup, the notes on what was cut, and the footer.
	reserved   = 1000
	costsShown = 6
	// Up to fewChanges changes are shown without collapsing them, if there are no remarks.
	fewChanges = 3
)

// detailLevel limits the characters of each text and the changes shown for each item or file. Its zero value shows everything.
type detailLevel struct{ chars, changes int }

var (
	detailLevels = []detailLevel{{}, {chars: 1000, changes: 20}, {chars: 160, changes: 4}}
	labels       = map[model.Severity]string{model.Error: "**Error:** ", model.Warning: "**Warning:** ", model.Note: "**Note:** "}
)

// Markdown writes the review as one pull request comment. Text from the repository is escaped, so it cannot become markup.
func Markdown(r Report, failed bool) string {
	if r.Empty() {
		return Untouched + "\n"
	}
	out := "**Extensions: " + r.Headline() + "**\n\n"
	if failed {
		out = "**Extensions failed the review: " + r.Headline() + "**\n\n"
	}
	remarks, rest := r.Subjects()
	cost := costs(r)
	for _, line := range r.UnreadLines() {
		cost += display.EscapeProse(display.Visible(line)) + "\n\n"
	}
	room := func() int { return maxBytes - reserved - len(out) - len(cost) }
	out += section(r.Repo, remarks, "with remarks", room())
	if others := section(r.Repo, rest, "without remarks", room()); len(remarks) == 0 && len(r.Changes) <= fewChanges {
		out += others
	} else if len(rest) > 0 {
		out += fmt.Sprintf("<details><summary>%d without remarks</summary>\n\n%s</details>\n\n", len(rest), others)
	}
	return out + cost + fmt.Sprintf("<sub>skillatlas diff %s %s</sub>\n", revision(r.Base), revision(r.Head))
}

func revision(commit string) string {
	if commit == WorkingTree {
		return "and the " + commit
	}
	return display.EscapeCode(commit[:min(len(commit), 10)])
}

func costs(r Report) (out string) {
	lines := r.Costs()
	for _, line := range lines[:min(len(lines), costsShown)] {
		out += display.EscapeProse(detailLevels[len(detailLevels)-1].cut(line)) + "\n\n"
	}
	if more := len(lines) - costsShown; more > 0 {
		out += fmt.Sprintf("Cut: the size of %d more listings.\n\n", more)
	}
	return out
}

// section writes subjects at the highest level of detail that fits in room bytes. It leaves subjects out only if the lowest
// level does not fit.
func section(repo string, subjects []Subject, which string, room int) string {
	const whole = " `skillatlas diff` prints everything.\n\n"
	var out strings.Builder
	shown := 0
	for _, d := range detailLevels {
		out.Reset()
		shown = 0
		for _, subject := range subjects {
			text := d.subject(repo, subject)
			if out.Len()+len(text) > room {
				break
			}
			out.WriteString(text)
			shown++
		}
		if shown == len(subjects) && d == (detailLevel{}) {
			return out.String()
		} else if shown == len(subjects) {
			return out.String() + "**Cut to fit one comment:** the ends of long texts and lists." + whole
		}
	}
	return out.String() + fmt.Sprintf("**Cut to fit one comment:** %d of the %d items and files %s, and the ends of long texts and lists.%s",
		len(subjects)-shown, len(subjects), which, whole)
}

func (d detailLevel) cut(text string) string {
	text = display.Visible(text)
	if d.chars == 0 {
		return text
	}
	return model.Shorten(text, d.chars)
}

func (d detailLevel) subject(repo string, s Subject) string {
	var out strings.Builder
	first, changes := s.Changes[0], s.Changes
	fmt.Fprintf(&out, "%s in %s\n", bold(display.EscapeCode(d.cut(first.Name))),
		display.EscapeCode(d.cut(location(repo, first.Repo, first.Path))))
	if d.changes > 0 && len(changes) > d.changes {
		changes = slices.SortedStableFunc(slices.Values(changes), worstFirst)[:d.changes]
	}
	for _, change := range changes {
		fmt.Fprintf(&out, "- %s%s\n", labels[change.Severity], d.message(change))
		if words := d.description(change.Description); words != "" {
			fmt.Fprintf(&out, "  > %s\n", words)
		}
	}
	if more := len(s.Changes) - len(changes); more > 0 {
		fmt.Fprintf(&out, "- And %d more.\n", more)
	}
	return out.String() + "\n"
}

func bold(text string) string {
	if text == "" {
		return "Unnamed"
	}
	return "**" + text + "**"
}

func (d detailLevel) message(c Change) string {
	text := d.cut(c.Message)
	switch lead, command, found := strings.Cut(text, ": "); {
	case c.Type == Grant && c.Rule == Runs && found:
		return display.EscapeProse(lead+":") + " " + display.EscapeCode(command)
	case c.Type == Finding || c.Type == Fixed:
		return fmt.Sprintf("%s (%s, line %d)", display.EscapeMessage(text), display.EscapeCode(c.Rule), c.Line)
	case c.Type == BrokenCall || c.Type == Reroute || c.Type == Grant && c.Rule == Hides && c.Line > 1:
		return fmt.Sprintf("%s (line %d)", display.EscapeProse(text), c.Line)
	}
	return display.EscapeProse(text)
}

func (d detailLevel) description(words []DiffSpan) string {
	var out strings.Builder
	used := 0
	for _, span := range words {
		if d.chars > 0 && used >= d.chars {
			return out.String() + "…"
		}
		text := d.cut(span.Text)
		used += len(text) + 1
		text = display.EscapeProse(text)
		switch {
		case text == "":
			continue
		case span.Added:
			text = "<ins>" + text + "</ins>"
		case span.Removed:
			text = "<del>" + text + "</del>"
		}
		out.WriteString(text)
		if strings.HasSuffix(span.Text, " ") || span.Removed || !span.Added && strings.HasSuffix(text, "`") {
			out.WriteByte(' ')
		}
	}
	return strings.TrimSpace(out.String())
}
