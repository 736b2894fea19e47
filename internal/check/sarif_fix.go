package check

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/skillatlas/skillatlas/index/display"
)

// Edit is what a fix does to the text of one file. The texts hold the file's secrets, and only the lines that differ may be shown.
type Edit struct{ File, Before, After string }

// sarifFix gives a finding's edits as replacements of whole lines.
func sarifFix(f LocatedFinding) jsonObject {
	linesOf := func(text string) []string { return slices.Collect(strings.Lines(strings.TrimPrefix(text, "\uFEFF"))) }
	var changes []jsonObject
	for _, edit := range f.Edits {
		before, after := linesOf(edit.Before), linesOf(edit.After)
		var replacements []jsonObject
		for _, d := range lcs.DiffLines(before, after) {
			region := jsonObject{"startLine": d.Start + 1, "startColumn": 1, "endLine": d.End + 1, "endColumn": 1}
			if d.End > d.Start && !strings.HasSuffix(before[d.End-1], "\n") { // The file's last line has no line end.
				region = jsonObject{"startLine": d.Start + 1, "endLine": d.End}
			}
			replacements = append(replacements, jsonObject{
				"deletedRegion": region, "insertedContent": jsonObject{"text": strings.Join(after[d.ReplStart:d.ReplEnd], "")},
			})
		}
		changes = append(changes, jsonObject{"artifactLocation": jsonObject{"uri": fileURI(edit.File)}, "replacements": replacements})
	}
	description := strings.Join(append(slices.Clip(f.Cautions), "Apply the fix of "+f.Rule+"."), " ")
	return jsonObject{"description": jsonObject{"text": escapeSARIF.Replace(display.Printable(description))}, "artifactChanges": changes}
}
