package copies

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
)

// commitsListed is how many of the commits that a copy lacks are listed.
const commitsListed = 50

// Changes shows a copy's own edits apart from what it lacks.
type Changes struct {
	Family Row      `json:"family"`
	Copy   Standing `json:"copy"`
	// Compare is the id of a family in which the copy can be compared with the others, if it is in one.
	Compare string `json:"compare,omitempty"`
	// Base is the commit that the copy came from, and Commits lists the newest of those that it lacks.
	Base    *git.Commit  `json:"base,omitempty"`
	Commits []git.Commit `json:"commits"`
	// Edits leads from Base to the copy, and Lacks from Base to the upstream.
	Edits []FileDiff `json:"edits"`
	Lacks []FileDiff `json:"lacks"`
}

// Answer compares a copy and its upstream with the commit that the copy came from. Given an upstream, it takes the first copy.
func (q ChangesQuery) Answer(_ context.Context, s *index.Snapshot) (Changes, error) {
	item, err := s.ItemByID(q.ID)
	if err == nil {
		err = s.CheckRepo(q.Upstream)
	}
	if err != nil {
		return Changes{}, err
	}
	lineage, at := lineageOf(s, item.ID, q.Upstream)
	if lineage.Copies == nil {
		return Changes{}, question.NotFound("%s has no copies", model.Shorten(item.Name, 80))
	}
	o, row := lineage.Copies[max(at, 0)], newRow(s, lineage)
	changes := Changes{Family: row, Copy: row.Copies[max(at, 0)], Commits: []git.Commit{}, Edits: []FileDiff{}, Lacks: []FileDiff{}}
	if family := s.FamilyOf(o.Copy.ID); family != nil {
		changes.Compare = family.ID
	}
	if o.base == nil {
		return changes, nil
	}
	changes.Base, changes.Commits = &o.Base, append(changes.Commits, o.Lacks[:min(len(o.Lacks), commitsListed)]...)
	files, err := o.BaseFiles()
	if err != nil {
		return Changes{}, err
	}
	readBase := func(name string) (string, error) { return o.maskBaseFile(name, files) }
	changes.Edits = diffFolders(o.Copy, o.base.files, o.copyNow.files, sameFingerprint, readBase, readerOf(s, o.Copy))
	changes.Lacks = diffFolders(o.Upstream, o.base.files, o.upstreamNow.files, sameFingerprint, readBase, readerOf(s, o.Upstream))
	return changes, nil
}

func sameFingerprint(a, b *fingerprint) bool { return a.id == b.id }

// maskBaseFile masks a past file as a present one of its name is masked.
func (o Origin) maskBaseFile(name string, files map[string][]byte) (string, error) {
	data, found := files[name]
	text, _ := source.Text(data)
	switch {
	case !found || strings.ContainsRune(text, 0):
		return "", errors.New("it is too large to show, or is not text")
	case name == "":
		return parse.Markdown(o.Upstream.Kind, o.base.path, text).Item.Source, nil
	case path.Ext(name) == ".md":
		return parse.Prose(name, text).Text, nil
	}
	return parse.MaskFile(name, text), nil
}

// lineageOf returns the lineage that an item is in, with the item's index among the copies, or -1 if it is the upstream.
func lineageOf(s *index.Snapshot, id, upstream string) (Lineage, int) {
	if group := groupsOf(s).byItem[id]; group != nil {
		for _, lineage := range group.lineages(s, upstream) {
			at := slices.IndexFunc(lineage.Copies, func(o Origin) bool { return o.Copy.ID == id })
			if at >= 0 || lineage.Upstream != nil && lineage.Upstream.ID == id {
				return lineage, at
			}
		}
	}
	return Lineage{}, -1
}
