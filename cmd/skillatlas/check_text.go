package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/check"
)

// adviceShown is the most conflicts that the text report prints, so that they do not push the findings out of view.
const adviceShown = 10

var severityStyles = map[model.Severity]ansiStyle{model.Error: red, model.Warning: yellow, model.Note: faint}

// printCheckReport prints a check's result as text. The most severe findings come last, because people read a log from its end.
func printCheckReport(t *terminalWriter, result check.Report, unfold bool) error {
	finding := func(label string, f check.LocatedFinding) {
		t.printLine("%s: %s: %s %s", t.applyStyle(bold, fmt.Sprintf("%s:%d", f.File, f.Line)), t.applyStyle(severityStyles[f.Severity], label),
			display.Printable(f.Message), t.applyStyle(faint, "["+f.Rule+"]"))
	}
	advice, folded := result.Advice()
	for _, conflict := range advice[:min(len(advice), adviceShown)] {
		finding("advice", conflict)
	}
	if more := len(advice) - adviceShown; more > 0 {
		t.printLine("%s", t.applyStyle(faint, "and "+fmt.Sprint(more)+" more; --format json and the dashboard list them all"))
	}
	possible := slices.DeleteFunc(slices.Clone(result.Conflicts), func(f check.LocatedFinding) bool { return f.Judged != nil })
	if folded != "" {
		t.printLine("%s", t.applyStyle(faint, folded))
	} else if len(possible) > 0 {
		t.printLine("%s", t.applyStyle(faint, "To settle a possible conflict, run: "+possible[0].JudgeWith))
	}
	var summary []string
	for _, severity := range slices.Backward(model.Severities()) {
		count := 0
		for _, f := range result.Findings {
			if f.Severity == severity {
				finding(string(severity), f)
				count++
			}
		}
		if count > 0 || severity != model.Note {
			summary = slices.Insert(summary, 0, display.Counted(count, string(severity)))
		}
	}
	add := func(count int, text string) {
		if count > 0 {
			summary = append(summary, text)
		}
	}
	judged := len(result.Conflicts) - len(possible)
	add(judged, display.Counted(judged, "conflict"))
	add(len(possible), display.Counted(len(possible), "possible conflict"))
	add(result.Silenced, fmt.Sprint(result.Silenced, " silenced"))
	add(result.Known, fmt.Sprint(result.Known, " in the baseline"))
	add(result.Fixed, fmt.Sprint(result.Fixed, " fixed since the baseline"))
	printCoverage(t, result, unfold)
	if advice := result.FixAdvice(); advice != "" {
		t.printLine("%s", advice)
	}
	verdict := t.applyStyle(green, "Passed")
	if result.Failed {
		verdict = t.applyStyle(red, "Failed")
	}
	t.printLine("%s: %s.", verdict, strings.Join(summary, ", "))
	return t.Flush()
}

func printCoverage(t *terminalWriter, result check.Report, unfold bool) {
	summary := result.Coverage.String()
	if unfold {
		for _, line := range result.UnreadLines() {
			t.printLine("%s", t.applyStyle(faint, line))
		}
	} else if len(result.Unread) > 0 {
		summary += " --unfold lists " + display.Either(len(result.Unread) == 1, "it.", "them.")
	}
	t.printLine("%s", t.applyStyle(faint, summary))
}
