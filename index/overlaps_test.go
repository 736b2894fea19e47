package index

import (
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestRivalsFormOneClusterAndScopesKeepTheirOrder(t *testing.T) {
	s := snapshotOf(t, timeSkill+timeAgent+commandFile("time", tellsTime)+invoices,
		agentFile("invoice-agent", "Exports unpaid invoices to a spreadsheet for the accountant.", "Export the invoices."))
	list := s.ListOverlaps(OverlapFilter{Level: model.Conflict})
	equal(t, "clusters", listOf(list.Clusters,
		func(c model.Cluster) string { return fmt.Sprint(c.Worst.Scope, " ", c.Size, " ", len(c.Others)) }), "context 3 2, across 2 0")
	equal(t, "scopes", countsOf(list.Scopes), "context 3, across 1")
	equal(t, "repositories", countsOf(list.Repos), "one 4, two 1")
	equal(t, "in one repository", s.ListOverlaps(OverlapFilter{Repo: "two"}).Total, 1)
	equal(t, "of one item", countsOf(s.ListOverlaps(OverlapFilter{Item: idOf(t, s, "time")}).Levels), "conflict 2")
}

func TestTheCountsOfTheThreeListsDoNotDependOnWhichIsShown(t *testing.T) {
	s := snapshotOf(t, timeSkill+timeAgent+commandFile("time", tellsTime)+fileAt(".skillatlas.yaml", dismissesTime))
	for _, dismissed := range []bool{false, true} {
		list := s.ListOverlaps(OverlapFilter{Dismissed: dismissed})
		equal(t, "levels", countsOf(list.Levels), "conflict 2")
		equal(t, "dismissed", list.Dismissed, 1)
	}
	equal(t, "dismissed in another scope", s.ListOverlaps(OverlapFilter{Scope: model.Across}).Dismissed, 0)
}
