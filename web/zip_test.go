package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/views/link"
)

func TestTheItemPageLeadsToItsZip(t *testing.T) {
	s := repoSite(t, `
-- .claude/skills/ship; it/SKILL.md --
---
name: ship
description: Ships.
---
-- .claude/skills/ship; it/auth.json --
{"password": "correct-horse-9"}
-- kit/.claude-plugin/plugin.json --
{"name": "kit"}
`)
	page := s.page(link.Item(s.id("ship")))
	page.has("#get .is-warning", "ship-it/auth.json is left out: it may hold a secret")
	got := s.get(page.href("#get a[download]"))
	if got.status != http.StatusOK || !strings.HasPrefix(got.body, "PK") {
		t.Fatalf("%d: %.80q", got.status, got.body)
	}
	for name, want := range map[string]string{
		"Content-Type": "application/zip", "Content-Disposition": "attachment; filename=ship-it.zip", "X-Content-Type-Options": "nosniff",
	} {
		if got.header.Get(name) != want {
			t.Errorf("%s is %q, want %q", name, got.header.Get(name), want)
		}
	}
	for _, id := range []string{s.id("kit"), "nothing"} {
		if got := s.get(link.Zip(id)); got.status != http.StatusNotFound {
			t.Errorf("the zip of %s gives %d", id, got.status)
		}
	}
}
