package check

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
)

// ConflictRule is the rule id under which a conflict of descriptions is reported.
const ConflictRule = "description-conflict"

// Report is the result of a check.
type Report struct {
	// Schema is the version of the report's JSON format. It changes only if a field is renamed or removed.
	Schema   int              `json:"schema"`
	Failed   bool             `json:"failed"`
	Findings []LocatedFinding `json:"findings"`
	// Conflicts holds the conflicts between descriptions. Their severity is always note.
	Conflicts []LocatedFinding `json:"conflicts"`
	// Known counts the findings that the baseline already lists. Fixed counts the baseline entries that no longer match any finding.
	Known    int `json:"known"`
	Fixed    int `json:"fixed"`
	Silenced int `json:"silenced"`
	// Fixable counts the listed errors and warnings whose rule has a fix. Only "skillatlas fix" finds out which of them it can make.
	Fixable int `json:"fixable"`
	// Coverage counts what the verdict rests on, and Unread lists what it leaves out. A report that is made from a review has neither.
	Coverage *index.Coverage `json:"coverage"`
	Unread   []model.Unread  `json:"unread"`
	// foldPossible says that possible conflicts get one line together, where people read the report.
	foldPossible bool
}

// Advice returns the conflicts to list one by one, and a line that stands for the others. A possible conflict is only a guess
// from wording, so it is listed only if it fails the check or unfolding was asked for.
func (r Report) Advice() (listed []LocatedFinding, folded string) {
	isPossible := func(f LocatedFinding) bool { return f.Judged == nil }
	first := slices.IndexFunc(r.Conflicts, isPossible)
	if first < 0 || !r.foldPossible {
		return r.Conflicts, ""
	}
	listed = slices.DeleteFunc(slices.Clone(r.Conflicts), isPossible)
	return listed, fmt.Sprintf("Left out: %s that no judge has confirmed. Add --unfold for the list, or run: %s",
		display.Counted(len(r.Conflicts)-len(listed), "possible conflict"), r.Conflicts[first].JudgeWith)
}

// MarkFixable marks and counts the errors and warnings whose rule has a fix. It proves nothing, so it takes no time.
func (r *Report) MarkFixable() {
	for i, f := range r.Findings {
		if f.Severity != model.Note && lint.HasFix(f.Rule) {
			r.Findings[i].Fixable = true
			r.Fixable++
		}
	}
}

// FixAdvice says how many findings may be fixed. It is empty if none may.
func (r Report) FixAdvice() string {
	if r.Fixable == 0 {
		return ""
	}
	return display.Counted(r.Fixable, "finding") + ` may be fixed. "skillatlas fix" prints the fixes that it can prove.`
}

// LocatedFinding is a finding with the path of its file from the working folder.
type LocatedFinding struct {
	model.Finding
	File string `json:"file"`
	// For a conflict between descriptions, either Judged holds a language model's verdict, or JudgeWith holds the command that asks
	// for a verdict.
	Judged    *model.Judged `json:"judged,omitempty"`
	JudgeWith string        `json:"judgeWith,omitempty"`
	// Fixable is true if the finding's rule has a fix. Edits holds a proved one that only replaces lines, and Cautions what to say first.
	Fixable  bool     `json:"fixable,omitempty"`
	Edits    []Edit   `json:"-"`
	Cautions []string `json:"-"`
}

// annotationMessage returns the finding's message followed by the command that asks for a verdict on the conflict. It is for output formats
// that have no separate field for that command.
func (l LocatedFinding) annotationMessage() string {
	if l.JudgeWith == "" {
		return l.Message
	}
	return l.Message + " To settle it, run: " + l.JudgeWith
}

var (
	annotationLevels = map[model.Severity]string{model.Error: "error", model.Warning: "warning", model.Note: "notice"}
	escapeMessage    = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty   = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotationsShown is how many annotations of each severity GitHub Actions shows for one workflow step.
const annotationsShown = 10

// Annotation returns the line that makes GitHub Actions show a message. file may be empty.
func Annotation(severity model.Severity, file string, line int, title, message string) string {
	place := ""
	if file != "" {
		place = fmt.Sprintf("file=%s,line=%d,", escapeProperty.Replace(file), line)
	}
	return display.Printable(fmt.Sprintf("::%s %stitle=%s::%s", annotationLevels[severity], place, escapeProperty.Replace(title),
		escapeMessage.Replace(message)))
}

// GitHub writes the report as annotations for GitHub Actions, and then their total.
func GitHub(w io.Writer, report Report) error {
	var lines []string
	counts, most := map[model.Severity]int{}, 0
	conflicts, folded := report.Advice()
	for _, f := range slices.Concat(report.Findings, conflicts) {
		counts[f.Severity]++
		most = max(most, counts[f.Severity])
		lines = append(lines, Annotation(f.Severity, f.File, f.Line, f.Rule, f.annotationMessage()))
	}
	if folded != "" {
		lines = append(lines, "::notice title="+ConflictRule+"::"+folded)
	}
	total := "Total: " + formatSeverityCounts(counts) + "."
	if most > annotationsShown { // The total goes first, so that GitHub shows it.
		lines = slices.Insert(lines, 0, "::notice title=skillatlas::"+total+" GitHub shows ten of each level; the log has them all.")
	}
	lines = append(lines, report.coverageLog()...)
	if advice := report.FixAdvice(); advice != "" {
		lines = append(lines, advice)
	}
	_, err := fmt.Fprintln(w, strings.Join(append(lines, total), "\n"))
	return err
}

func formatSeverityCounts(counts map[model.Severity]int) string {
	var parts []string
	for _, severity := range model.Severities() {
		parts = append(parts, display.Counted(counts[severity], string(severity)))
	}
	return strings.Join(parts, ", ")
}
