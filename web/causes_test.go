package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/views/link"
)

func TestAQueryAtFaultGetsItsCauseAndNoInvitationToWrite(t *testing.T) {
	s := repoSite(t, "-- .claude/skills/invoices/SKILL.md --\n---\ndescription: Exports unpaid invoices.\n---\nSteps.\n")
	for query, cause := range map[string]string{
		"q=invoices+kind:skil1": "The filter kind does not take",
		"q=invoices&kind=skil1": "The filter kind does not take",
		"q=invoices+kind:agent": "The filters hide the skill invoices",
		"q=!!!":                 "The query holds no word",
	} {
		page := s.page(link.Browse() + "?" + query)
		page.has("main", cause)
		if strings.Contains(page.Find("main").Text(), "Start a new one") {
			t.Errorf("%s invites to write a new one", query)
		}
		if got := s.get("/api/v1/search?" + query); got.status != http.StatusOK || !strings.Contains(got.body, `"cause":"`+cause) {
			t.Errorf("%s: the API answers %d, %s", query, got.status, got.body)
		}
	}
}
