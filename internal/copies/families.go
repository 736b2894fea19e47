// Package copies lists and compares the copies of items and of supporting files.
package copies

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// FamilyList is one page of the families. A family is a set of items that are copies of each other.
type FamilyList struct {
	question.Paging
	Families []FamilySummary `json:"families"`
	// States counts the sets of copies that are "drifted" (the copies differ) and "identical".
	States []question.Count `json:"states"`
	Repos  []question.Count `json:"repos"`
}

// FamilySummary describes one set of copies of an item, for display in a list.
type FamilySummary struct {
	ID        string `json:"id"`
	Identical bool   `json:"identical"`
	// First is the first member, Size counts the members, and Repos names the repositories that hold them.
	First model.Ref `json:"first"`
	Size  int       `json:"size"`
	Repos []string  `json:"repos"`
}

// FamilyDetail lists the items in one set of copies, and shows the differences between two of the copies.
type FamilyDetail struct {
	Family model.Family `json:"family"`
	question.Paging
	Members []Copy `json:"members"`
	// From and To are the two copies whose differences are in Diffs.
	From  model.Ref  `json:"from"`
	To    model.Ref  `json:"to"`
	Diffs []FileDiff `json:"diffs"`
}

// Copy is one item in a set of items that are copies of each other.
type Copy struct {
	model.Ref
	// Variant numbers the distinct versions from 1. Identical members have the same number.
	Variant int `json:"variant"`
}

// FileDiff is how one file differs between two copies.
type FileDiff struct {
	// Path is relative to the skill's folder.
	Path string `json:"path"`
	// Change is "changed", "added" or "removed".
	Change string `json:"change"`
	// Hunks is a unified diff without its header. If the diff is missing or truncated, Omitted gives the reason.
	Hunks   string `json:"hunks,omitempty"`
	Omitted string `json:"omitted,omitempty"`
}

const (
	// maxDiff bounds the text of all the diffs of one comparison.
	maxDiff = 96 << 10
	// maxDiffFiles is how many differing files one comparison lists.
	maxDiffFiles = 200
	// minRepeatedSize is the size in bytes below which files are ignored, such as .gitkeep and __init__.py.
	minRepeatedSize = 100
	holdersShown    = 8
)

// Answer returns the sets of copied items. Sets whose copies differ come first, and larger sets come before smaller sets.
func (q Query) Answer(_ context.Context, s *index.Snapshot) (FamilyList, error) {
	if err := cmp.Or(question.OneOf("state", q.State, "drifted", "identical"), s.CheckRepo(q.Repo)); err != nil {
		return FamilyList{}, err
	}
	states, repos := question.Tally{}, question.Tally{}
	var drifted, identical []FamilySummary
	for _, family := range s.Families {
		summary := FamilySummary{ID: family.ID, Identical: family.Identical, First: *s.Ref(family.Members[0]), Size: len(family.Members)}
		for _, id := range family.Members {
			summary.Repos = question.AppendNew(summary.Repos, s.Item(id).Repo)
		}
		state, list := "drifted", &drifted
		if family.Identical {
			state, list = "identical", &identical
		}
		inRepo := q.Repo == "" || slices.Contains(summary.Repos, q.Repo)
		states.AddIf(inRepo, state)
		for _, repo := range summary.Repos {
			repos.AddIf(question.Allows(q.State, state), repo)
		}
		if inRepo && question.Allows(q.State, state) {
			*list = append(*list, summary)
		}
	}
	list := FamilyList{States: question.InOrder(states, "drifted", "identical"), Repos: repos.LargestFirst()}
	list.Families, list.Paging = question.Cut(append(drifted, identical...), q.Page)
	return list, nil
}

// Family lists the items in one set of copies, and compares two of the items. By default it compares the first item with the first item
// whose content is different.
func Family(s *index.Snapshot, id, from, to string, page question.Page) (FamilyDetail, error) {
	at := slices.IndexFunc(s.Families, func(family model.Family) bool { return family.ID == id })
	if at < 0 {
		return FamilyDetail{}, question.NotFound("no set of copies has the id %q; its files may have changed", model.Shorten(id, 80))
	}
	detail := FamilyDetail{Family: s.Families[at]}
	var variants []map[string]model.File
	var copies []Copy
	for _, member := range detail.Family.Members {
		files := filesByRelativePath(s.Item(member))
		variant := slices.IndexFunc(variants,
			func(other map[string]model.File) bool { return maps.EqualFunc(files, other, model.File.SameContent) })
		if variant < 0 {
			variant, variants = len(variants), append(variants, files)
		}
		copies = append(copies, Copy{Ref: *s.Ref(member), Variant: variant + 1})
	}
	find := func(id string) int { return slices.IndexFunc(copies, func(c Copy) bool { return c.ID == id }) }
	first, second := find(cmp.Or(from, copies[0].ID)), find(to)
	if first < 0 || second < 0 && to != "" {
		return detail, question.NotFound("that item is not one of these copies")
	}
	if second < 0 {
		second = slices.IndexFunc(copies, func(c Copy) bool { return c.Variant != copies[first].Variant })
	}
	if second < 0 {
		second = (first + 1) % len(copies)
	}
	detail.From, detail.To = copies[first].Ref, copies[second].Ref
	before, after := s.Item(detail.From.ID), s.Item(detail.To.ID)
	detail.Diffs = diffFolders(after, filesByRelativePath(before), filesByRelativePath(after), model.File.SameContent,
		readerOf(s, before), readerOf(s, after))
	detail.Members, detail.Paging = question.Cut(copies, page)
	return detail, nil
}

// filesByRelativePath maps paths relative to an item's folder to its files. The item's own file has the key "".
func filesByRelativePath(item *model.Item) map[string]model.File {
	files := map[string]model.File{"": {Path: item.Path, Text: item.Source}}
	for _, file := range item.Files {
		files[strings.TrimPrefix(file.Path, path.Dir(item.Path)+"/")] = file
	}
	return files
}

// textReader returns the masked text of a file, given a key of filesByRelativePath.
type textReader func(name string) (string, error)

func readerOf(s *index.Snapshot, item *model.Item) textReader {
	files := filesByRelativePath(item)
	return func(name string) (string, error) { return s.ReadFile(item.ID, files[name].Path) }
}

func diffFolders[F any](to *model.Item, before, after map[string]F, same func(a, b F) bool, readOld, readNow textReader) []FileDiff {
	both := maps.Clone(before)
	maps.Copy(both, after)
	diffs, room := []FileDiff{}, maxDiff
	for _, name := range slices.Sorted(maps.Keys(both)) {
		old, had := before[name]
		now, has := after[name]
		diff := FileDiff{Path: cmp.Or(name, path.Base(to.Path)), Change: "changed"}
		switch {
		case !had:
			diff.Change = "added"
		case !has:
			diff.Change = "removed"
		case same(old, now):
			continue
		}
		if len(diffs) == maxDiffFiles {
			diffs[len(diffs)-1].Omitted = "More files differ than can be listed."
			break
		}
		if had && has {
			fillDiffHunks(&diff, name, readOld, readNow, room)
		}
		diffs, room = append(diffs, diff), room-len(diff.Hunks)
	}
	return diffs
}

func fillDiffHunks(diff *FileDiff, name string, readOld, readNow textReader, room int) {
	const tooLong = "The rest of the differences is too long to show."
	if room <= 0 {
		diff.Omitted = tooLong
		return
	}
	old, errOld := readOld(name)
	now, errNow := readNow(name)
	if err := cmp.Or(errOld, errNow); err != nil {
		diff.Omitted = err.Error() + "."
		return
	}
	unified := udiff.Unified("", "", old, now)
	if start := strings.Index(unified, "@@"); start >= 0 {
		diff.Hunks = unified[start:]
	} else {
		diff.Omitted = "They differ only in line ends, encoding or masked secrets."
	}
	if len(diff.Hunks) > room {
		diff.Hunks, diff.Omitted = diff.Hunks[:strings.LastIndexByte(diff.Hunks[:room], '\n')+1], tooLong
	}
}
