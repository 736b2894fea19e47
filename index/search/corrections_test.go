package search

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestOnlyWhatIsNoWordIsCorrectedAndTheUserIsTold(t *testing.T) {
	items := []*model.Item{
		skill("skill-creator", "Create a skill.", "Test its invocation. Plan the invocation twice."),
		skill("tail", "Read the logs after a logout.", ""),
		skill("tidy", "Commit what git status shows.", "Then backfill the table."),
	}
	x := synced(t, "", items)
	for input, want := range map[string]string{
		"create an invoice": "", "design a logo": "", "logo design": "", "bogs": "",
		"comit":     "Search also read “comit” as “commit”.",
		"git stat":  "Search also read “stat” as “status”.",
		"invo":      "Search also read “invo” as “invocation”.",
		"gitstatus": "Search also read “gitstatus” as “git status”.",
	} {
		result, err := x.Search(t.Context(), parsed(t, input), lookupIn(items))
		testenv.Must(t, err)
		testenv.Equal(t, input, result.Corrections.String(), want)
		for _, hit := range result.Hits {
			testenv.Equal(t, input+" is sure of "+hit.ID, hit.Strong && input != "git stat", false)
		}
	}
}

func TestTheWordingOfACorrectionIgnoresHistory(t *testing.T) {
	first, second := skill("a", "Handles rotation.", ""), skill("b", "Can rotate.", "")
	items := []*model.Item{first, second}
	var told []string
	for _, earlier := range items {
		x := synced(t, "", []*model.Item{earlier})
		syncCount(t, x, items)
		result, err := x.Search(t.Context(), parsed(t, "rota"), lookupIn(items))
		if err != nil {
			t.Fatal(err)
		}
		told = append(told, result.Corrections.String())
	}
	if told[0] == "" || told[0] != told[1] {
		t.Errorf("the corrections are %q", told)
	}
}
