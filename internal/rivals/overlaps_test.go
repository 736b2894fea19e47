package rivals_test

import (
	"fmt"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func TestRivalsFormOneClusterAndScopesKeepTheirOrder(t *testing.T) {
	s := indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent+testenv.Command("time", testenv.TellsTime)+testenv.Invoices,
		testenv.Agent("invoice-agent", "Exports unpaid invoices to a spreadsheet for the accountant.", "Export the invoices."))
	list := rivals.List(s, rivals.Query{Level: model.Conflict})
	testenv.Equal(t, "clusters", testenv.ListOf(list.Clusters,
		func(c rivals.Cluster) string { return fmt.Sprint(c.Worst.Scope, " ", c.Size, " ", len(c.Others)) }), "context 3 2, across 2 0")
	testenv.Equal(t, "scopes", indextest.Counts(list.Scopes), "context 3, across 1")
	testenv.Equal(t, "repositories", indextest.Counts(list.Repos), "one 4, two 1")
	testenv.Equal(t, "in one repository", rivals.List(s, rivals.Query{Repo: "two"}).Total, 1)
	testenv.Equal(t, "of one item", indextest.Counts(rivals.List(s, rivals.Query{Item: indextest.ID(t, s, "time")}).Levels), "conflict 2")
}

func TestTheCountsOfTheThreeListsDoNotDependOnWhichIsShown(t *testing.T) {
	s := indextest.Snapshot(t, testenv.TimeSkill+testenv.TimeAgent+testenv.Command("time", testenv.TellsTime)+testenv.File(".skillatlas.yaml", dismissesTime))
	for _, dismissed := range []bool{false, true} {
		list := rivals.List(s, rivals.Query{Dismissed: dismissed})
		testenv.Equal(t, "levels", indextest.Counts(list.Levels), "conflict 2")
		testenv.Equal(t, "dismissed", list.Dismissed, 1)
	}
	testenv.Equal(t, "dismissed in another scope", rivals.List(s, rivals.Query{Scope: model.Across}).Dismissed, 0)
}
