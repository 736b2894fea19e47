package triggers

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// The keys of the rows and columns that stand for no item.
const (
	NobodyKey = "nobody"
	// ElsewhereKey is the row of the tests that say only who must not answer.
	ElsewhereKey = "elsewhere"
)

// Matrix tells who takes whose requests. Each test is counted once, in the row of the item that should answer it.
type Matrix struct {
	// Takers are the columns: all that took a request that was not theirs, the greediest first.
	Takers []Party `json:"takers"`
	// Rows has those with the surest and the most failures first.
	Rows []MatrixRow `json:"rows"`
}

// Party is an item, nobody, or "elsewhere".
type Party struct {
	Key  string     `json:"key"`
	Item *model.Ref `json:"item,omitempty"`
}

// MatrixRow holds the results of the tests that expect one party.
type MatrixRow struct {
	Party
	Tallies []Tally `json:"tallies"`
	// Taken counts the failures by the key of their taker.
	Taken map[string][]Tally `json:"taken,omitempty"`
}

func partyOf(item *model.Item) Party {
	if item == nil {
		return Party{Key: NobodyKey}
	}
	return Party{item.ID, new(item.Ref())}
}

// rowOf gives a test that accepts several items to the one that answered, or else to the first.
func rowOf(r Result) Party {
	switch {
	case slices.Contains(r.Expected, r.Got):
		return partyOf(r.Got)
	case len(r.Expected) > 0:
		return partyOf(r.Expected[0])
	case r.Nobody:
		return partyOf(nil)
	}
	return Party{Key: ElsewhereKey}
}

func matrixOf(results []Result) Matrix {
	matrix := Matrix{Takers: []Party{}, Rows: []MatrixRow{}}
	failures := func(all []Result) []Result {
		return slices.DeleteFunc(slices.Clone(all), func(r Result) bool { return r.Passed })
	}
	taker := func(r Result) Party { return partyOf(r.Got) }
	for _, column := range groupByParty(failures(results), taker) {
		matrix.Takers = append(matrix.Takers, column.Party)
	}
	for _, group := range groupByParty(results, rowOf) {
		row := MatrixRow{Party: group.Party, Tallies: group.tallies, Taken: map[string][]Tally{}}
		for _, cell := range groupByParty(failures(group.results), taker) {
			row.Taken[cell.Key] = cell.tallies
		}
		matrix.Rows = append(matrix.Rows, row)
	}
	return matrix
}

type partyResults struct {
	Party
	results []Result
	tallies []Tally
}

// groupByParty groups results, and puts the groups with the surest and the most failures first.
func groupByParty(results []Result, party func(Result) Party) (groups []*partyResults) {
	byKey := map[string]*partyResults{}
	for _, r := range results {
		p := party(r)
		if byKey[p.Key] == nil {
			byKey[p.Key] = &partyResults{Party: p}
			groups = append(groups, byKey[p.Key])
		}
		byKey[p.Key].results = append(byKey[p.Key].results, r)
	}
	for _, group := range groups {
		group.tallies = tallyByBasis(group.results)
	}
	slices.SortStableFunc(groups, func(a, b *partyResults) (order int) {
		for _, basis := range bases {
			order = cmp.Or(order, failedOn(b.tallies, basis)-failedOn(a.tallies, basis))
		}
		return order
	})
	return groups
}

func failedOn(tallies []Tally, basis Basis) int {
	if i := slices.IndexFunc(tallies, func(t Tally) bool { return t.Basis == basis }); i >= 0 {
		return tallies[i].Failed
	}
	return 0
}
