// Package report writes the result of a check for other programs to read.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
)

// ConflictRule is the rule id under which a conflict of descriptions is reported.
const ConflictRule = "description-conflict"

// JudgeCommand settles the possible conflicts within a repository.
const JudgeCommand = "skillatlas judge --verdicts .skillatlas.verdicts.yaml"

// Report is the result of a check.
type Report struct {
	// Schema changes only if a field is renamed or removed.
	Schema   int       `json:"schema"`
	Failed   bool      `json:"failed"`
	Findings []Located `json:"findings"`
	// Conflicts are advice, as notes.
	Conflicts []Located `json:"conflicts"`
	// Known counts the findings that the baseline holds, and Fixed its entries
	// that match none any more.
	Known    int `json:"known"`
	Fixed    int `json:"fixed"`
	Silenced int `json:"silenced"`
}

// Located is a finding with the path of its file from the working folder.
type Located struct {
	model.Finding
	File string `json:"file"`
	// A conflict has either a verdict or, if it is only possible, the command that settles it.
	Judged    *model.Judged `json:"judged,omitempty"`
	JudgeWith string        `json:"judgeWith,omitempty"`
}

// annotation is the message for a place where it is read by itself.
func (l Located) annotation() string {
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

// GitHub writes the report as annotations for GitHub Actions.
func GitHub(w io.Writer, report Report) error {
	for _, list := range [][]Located{report.Findings, report.Conflicts} {
		for _, f := range list {
			line := fmt.Sprintf("::%s file=%s,line=%d,title=%s::%s", annotationLevels[f.Severity],
				escapeProperty.Replace(f.File), f.Line, escapeProperty.Replace(f.Rule), escapeMessage.Replace(f.annotation()))
			if _, err := fmt.Fprintln(w, printable(line)); err != nil {
				return err
			}
		}
	}
	return nil
}

// printable keeps control characters out of whatever shows the report.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
