package check

import (
	"cmp"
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

// UnreadLines gives one printable line for each place that was not looked at.
func (r Report) UnreadLines() (lines []string) {
	for _, u := range r.Unread {
		place := cmp.Or(u.Path, "a path whose name is not shown")
		lines = append(lines, display.Printable("Not looked at in "+u.Repo+": "+place+", because "+u.Reason+"."))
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
