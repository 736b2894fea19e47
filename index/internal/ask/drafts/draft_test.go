package drafts

import "testing"

func TestADraftHoldsNoOperatorsOfSearch(t *testing.T) {
	if got := plainWords(`-unpaid kind:hook "bills`); got != "unpaid kind hook bills" {
		t.Errorf("the query is %q", got)
	}
}
