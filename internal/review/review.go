// Package review compares a repository's extensions before and after a git change, and reports only what the change causes. It
// writes the report as a pull request comment or as annotations, and serves it in pages.
package review

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// reportBuilder compares the snapshots before and after a change, and collects the report.
type reportBuilder struct {
	Revisions
	// ctx lets an abandoned review skip the draft checks, which are its slowest part.
	ctx context.Context
	// treeBefore and treeAfter hold the files of the reviewed repository.
	treeBefore, treeAfter *source.Tree
	// pairs matches the repository's items before and after. successors maps old ids to new ones, and predecessors the reverse.
	pairs                    []pair
	successors, predecessors map[string]string
	// moved maps a file's old path to its new one, and touched holds both paths of each changed file.
	moved   map[string]string
	touched map[string]bool
	// reported holds the keys of what has been reported already, so that a file that several items share is reported once.
	reported map[string]bool
	// differing remembers the results of Differing, which reads files.
	differing map[string][]string
	// remaining remembers the results of remainingNames, by namespace.
	remaining map[string]remainingNames
	// choosableIn holds, for loadTogether, the positions of the contexts in which Claude can choose each item.
	choosableIn map[*model.Item][]int
	report      Report
}

func newReportBuilder(ctx context.Context, revisions Revisions) *reportBuilder {
	return &reportBuilder{
		Revisions: revisions, ctx: ctx, moved: map[string]string{}, touched: map[string]bool{}, reported: map[string]bool{},
		differing: map[string][]string{}, remaining: map[string]remainingNames{},
	}
}

// Of reviews the change between two revisions. It fails if ctx ends first, or if the repository is gone.
func Of(ctx context.Context, revisions Revisions) (_ Report, err error) {
	r := newReportBuilder(ctx, revisions)
	before, after := revisions.repos()
	if r.treeBefore, err = before.Open(); err != nil {
		return Report{}, cannotCompare(ctx, r.Repo, source.Cause(err))
	}
	defer r.treeBefore.Close()
	if r.treeAfter, err = after.Open(); err != nil {
		return Report{}, cannotCompare(ctx, r.Repo, source.Cause(err))
	}
	defer r.treeAfter.Close()
	r.report = Report{
		Schema: 1, Repo: revisions.Repo, Base: revisions.Base.Commit, Head: cmp.Or(revisions.Head.Commit, WorkingTree),
		BaseName: revisions.Base.Name, HeadName: cmp.Or(revisions.Head.Name, WorkingTree), Listings: []Listing{}, Changes: []Change{},
		Folders: []Folder{}, Unread: []model.Unread{},
	}
	r.matchItems()
	r.reportItems()
	r.reportConflicts()
	r.reportLostBoundaries()
	r.reportReroutes()
	r.reportGrants()
	r.reportSettings()
	r.reportMaskedEdits()
	r.reportEnabledPrograms()
	r.reportSubmodules()
	r.reportVersions()
	r.reportOtherEdits()
	r.reportStatuses()
	r.reportBrokenCalls()
	r.reportFindings()
	r.reportCost()
	r.reportUnread()
	r.report.sort()
	r.foldStatuses()
	return r.report, context.Cause(ctx)
}

// changeTo returns a change that is located at a line of an item.
func changeTo(of Type, item *model.Item, line int, format string, args ...any) Change {
	return Change{
		Type: of, Repo: item.Repo, Path: item.Path, Line: max(line, 1), Name: item.Name, Kind: item.Kind, Item: item.ID,
		Message: fmt.Sprintf(format, args...),
	}
}

func (r *reportBuilder) add(change Change) { r.report.Changes = append(r.report.Changes, change) }

func (r *reportBuilder) remark(severity model.Severity, change Change) {
	change.Severity = severity
	r.add(change)
}

// successor returns the item that an earlier one has become, or nil.
func (r *reportBuilder) successor(id string) *model.Item {
	return r.After.Item(cmp.Or(r.successors[id], id))
}

// predecessor returns the item that a later one was, or nil.
func (r *reportBuilder) predecessor(id string) *model.Item {
	return r.Before.Item(cmp.Or(r.predecessors[id], id))
}

func (r *reportBuilder) pathAfter(repo, path string) string {
	if repo == r.Repo {
		return cmp.Or(r.moved[path], path)
	}
	return path
}

// label names an item in a sentence.
func (r *reportBuilder) label(item *model.Item) string {
	if item.Repo != r.Repo {
		return fmt.Sprintf("the %s %s in %s", display.Kind(item.Kind), item.Name, item.Repo)
	}
	return fmt.Sprintf("the %s %s", display.Kind(item.Kind), item.Name)
}

const (
	namesListed  = 6
	grantsListed = 100
	quotedChars  = 400
)

// listed joins the first few texts with commas, and counts the rest.
func listed(texts []string) string { return listedUpTo(namesListed, texts) }

// listedWhole is like listed with a far higher limit, because a reviewer must see every grant.
func listedWhole(texts []string) string { return listedUpTo(grantsListed, texts) }

func listedUpTo(limit int, texts []string) string {
	shown := make([]string, min(len(texts), limit))
	for i := range shown {
		shown[i] = quoted(texts[i])
	}
	if more := len(texts) - len(shown); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
	}
	return strings.Join(shown, ", ")
}

// quoted collapses the white space in a repository's text and shortens it to fit on a line.
func quoted(text string) string {
	return model.ShortLine(text, quotedChars)
}

// difference returns the values of a list that the other list does not hold, without duplicates.
func difference(list, other []string) (found []string) {
	known := make(map[string]bool, len(other))
	for _, value := range other {
		known[value] = true
	}
	for _, value := range list {
		if !known[value] {
			found, known[value] = append(found, value), true
		}
	}
	return found
}
