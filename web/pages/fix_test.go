package pages

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

func TestFindingsAndThePlanLeadToAPatchWithoutSecrets(t *testing.T) {
	const secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	site := siteOf(t, testenv.Repo(t, `
-- .claude/skills/notes/SKILL.md --
---
description: Takes notes of a meeting. Use when the user asks for minutes.
disable_model_invocation: true
---
Log in with `+secret+`.
`))
	open := func(address string) string {
		result, err := site.Open(t.Context(), address)
		testenv.Must(t, err)
		return html(t, result)
	}
	for _, list := range []string{link.HealthPage, link.PlanPage} {
		document, err := goquery.NewDocumentFromReader(strings.NewReader(open(list)))
		testenv.Must(t, err)
		page := open(document.Find(`a[href^="`+link.FixPage+`?finding="]`).AttrOr("href", "/none"))
		testenv.Contains(t, page, "+disable-model-invocation: true")
		testenv.Contains(t, page, "skillatlas fix --write --finding ")
		if strings.Contains(page, secret) {
			t.Errorf("the patch from %s shows the secret", list)
		}
	}
}
