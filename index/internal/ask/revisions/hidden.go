package revisions

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/internal/source"
)

// HiddenEdit returns the first line of a file that a change alters behind a mask alone, or 0. was and now are the masked texts.
func HiddenEdit(before, after *reading.Repo, file, was, now string) int {
	shown, written := map[string]bool{}, map[string]bool{}
	for line := range strings.SplitSeq(was, "\n") {
		shown[bare(line)] = true
	}
	for _, line := range linesOf(before, file) {
		written[bare(line)] = true
	}
	masked := strings.Split(now, "\n")
	for i, line := range linesOf(after, file) {
		if i < len(masked) && bare(masked[i]) != bare(line) && shown[bare(masked[i])] && !written[bare(line)] {
			return i + 1
		}
	}
	return 0
}

// bare is a line without what changes when it is moved.
func bare(line string) string { return strings.Trim(line, " \t\r,") }

func linesOf(r *reading.Repo, file string) []string {
	tree, err := r.Open()
	if err != nil {
		return nil
	}
	defer tree.Close()
	data, _ := tree.Read(file)
	text, _ := source.Text(data)
	return strings.Split(text, "\n")
}
