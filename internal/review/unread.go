package review

import (
	"path"
	"regexp"
	"slices"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// addUnread records what the review could not look at, each place once.
func (r *reportBuilder) addUnread(places ...model.Unread) {
	for _, place := range places {
		if key := "unread\x00" + place.Repo + "\x00" + place.Path; !r.reported[key] {
			r.reported[key], r.report.Unread = true, append(r.report.Unread, place)
		}
	}
}

// changedAt lists the files at or below a path that the change touches and the audience may see.
func (r *reportBuilder) changedAt(name string) []string {
	return r.treeAfter.ChangedSince(r.treeBefore, name, func(name string, _ git.File) bool { return !r.treeAfter.Excluded(name, false) })
}

// reportUnread records the places that were not read and that the change touches. Excluded files are only counted.
func (r *reportBuilder) reportUnread() {
	known := map[model.Unread]bool{}
	for _, place := range r.Before.UnreadIn(r.Repo) {
		known[place] = true
	}
	for _, place := range r.After.UnreadIn(r.Repo) {
		if place.Path != "" && (!known[place] || len(r.changedAt(place.Path)) > 0) {
			r.addUnread(place)
		}
	}
	if before, _ := r.repos(); slices.ContainsFunc(before.Exclusions.Lists, func(l source.Excludes) bool { return len(l.Patterns) > 0 }) {
		withheld := func(name string, file git.File) bool { return r.treeAfter.Withheld(name, file.IsSubmodule()) }
		r.report.Excluded = len(r.treeAfter.ChangedSince(r.treeBefore, ".", withheld))
	}
}

// extensionsPath matches a path whose name suggests extensions.
var extensionsPath = regexp.MustCompile(`(?i)claude|skill|agent|plugin|command|hook`)

// reportSubmodules reports each submodule that changes, since its files are not read. A new one is always a remark. One that moves
// to another commit or goes is a remark if its path suggests extensions, so that updating a library is not.
func (r *reportBuilder) reportSubmodules() {
	visible := func(name string, file git.File) bool { return file.IsSubmodule() && !r.treeAfter.Excluded(name, true) }
	for _, name := range r.treeAfter.ChangedSince(r.treeBefore, ".", visible) {
		r.addUnread(model.Unread{Repo: r.Repo, Path: name, Reason: source.InSubmodule})
		message := "It moves a submodule to another commit. Its files were not read, so review them there."
		switch {
		case r.treeBefore.Missing(name):
			message = "It adds a submodule, which may hold extensions. Its files were not read, so review them there."
		case !extensionsPath.MatchString(name):
			continue
		case r.treeAfter.Missing(name):
			message = "It removes a submodule. Its files were not read, so their callers are not known."
		}
		r.remark(model.Note, Change{Type: Grant, Rule: Runs, Repo: r.Repo, Path: name, Line: 1, Name: path.Base(name), Message: message})
	}
}
