package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// coverageOf counts the items that a check covers, and lists what it leaves out. An entry without a path may lie in any subfolder.
func coverageOf(snapshot *index.Snapshot, subfolder string) (*index.Coverage, []model.Unread) {
	unread := slices.DeleteFunc(snapshot.UnreadIn(""), func(u model.Unread) bool {
		return !fileAffectsSubfolder(subfolder, u.Path) && !strings.HasPrefix(subfolder+"/", u.Path+"/")
	})
	coverage := &index.Coverage{Unread: len(unread)}
	for _, item := range snapshot.Items {
		if item.Aside == "" && fileAffectsSubfolder(subfolder, item.Path) {
			coverage.Items++
		}
	}
	return coverage, unread
}

// UnreadLines gives one printable line for each place that was not looked at. Unnamed places with one reason share a line.
func (r Report) UnreadLines() (lines []string) {
	counts := map[model.Unread]int{}
	for _, u := range r.Unread {
		counts[u]++
	}
	for _, u := range slices.Compact(slices.Clone(r.Unread)) {
		line := "Not looked at in " + u.Repo + ": " + cmp.Or(u.Path, "a path whose name is not shown") + ", because " + u.Reason + "."
		if counts[u] > 1 {
			line += fmt.Sprintf(" The same holds for %d more.", counts[u]-1)
		}
		lines = append(lines, display.Printable(line))
	}
	return lines
}

// coverageLog gives the line of coverage for GitHub's log, with the list folded below it.
func (r Report) coverageLog() []string {
	if r.Coverage == nil {
		return nil
	}
	if len(r.Unread) == 0 {
		return []string{r.Coverage.String()}
	}
	lines := []string{"::group::" + r.Coverage.String()}
	for _, line := range r.UnreadLines() {
		// GitHub takes "##[" for a command anywhere in a line.
		lines = append(lines, strings.ReplaceAll(escapeMessage.Replace(line), "##[", "## ["))
	}
	return append(lines, "::endgroup::")
}

// coverageNotifications gives the line of coverage and the list as SARIF notifications, which raise no alert.
func (r Report) coverageNotifications() (all []jsonObject) {
	if r.Coverage == nil {
		return nil
	}
	for _, line := range append([]string{r.Coverage.String()}, r.UnreadLines()...) {
		all = append(all, jsonObject{"level": model.Note, "message": jsonObject{"text": escapeSARIF.Replace(line)}})
	}
	return all
}
