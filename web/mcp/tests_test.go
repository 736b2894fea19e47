package mcp

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAnEntryFromWhoRespondsIsListedAsATest(t *testing.T) {
	skills := testenv.TimeSkill + testenv.Invoices
	entry := ask[whoRespondsOutput](t, connect(t, testenv.Repo(t, skills)), "who_responds", arguments{"request": "what time is it?"}).Test
	session := connect(t, testenv.Repo(t, skills+testenv.File(triggers.File, triggers.Header+entry)))
	list := ask[listTestsOutput](t, session, "list_tests", arguments{"item": "time-skill"})
	describe := func(o testOutput) string { return o.Request + " " + o.Got + " " + o.Result + " " + string(o.Basis) }
	testenv.Equal(t, "tests", testenv.ListOf(list.Tests, describe), "what time is it? time-skill pass estimate")
	testenv.Equal(t, "tests of another item", ask[listTestsOutput](t, session, "list_tests", arguments{"item": "invoices"}).Total, 0)
}
