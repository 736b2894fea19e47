package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/views/link"
)

const markedRows = "#picked .is-marked th"

// comparedAgents compares two agents that have the given frontmatter.
func comparedAgents(t *testing.T, first, second string) document {
	t.Helper()
	s := repoSite(t, "-- .claude/agents/a.md --\n---\nname: a\n"+first+"\n---\n-- .claude/agents/b.md --\n---\nname: b\n"+second+"\n---\n")
	return s.page(link.Compare(s.id("a"), s.id("b")))
}

func TestTheOrderOfAListIsNoDifference(t *testing.T) {
	lists := func(tools, names string) string {
		return "description: d\ntools: " + tools + "\ndisallowedTools: " + tools + "\nskills: " + names + "\nmcpServers: " + names
	}
	comparedAgents(t, lists("Read, Grep", "[x, y]"), lists("Grep, Read, Grep", "[y, x]")).
		lists(markedRows, "File ≠differs", "The user starts it ≠differs")
}

func TestCompareHasARowForEachFieldThatIsSet(t *testing.T) {
	for _, field := range []string{"effort: high", "permissionMode: plan", "maxTurns: 7", "isolation: worktree", "background: true"} {
		key, value, _ := strings.Cut(field, ": ")
		page := comparedAgents(t, "description: d\n"+field, "description: d")
		page.lists(markedRows, "File ≠differs", "The user starts it ≠differs", key+" ≠differs")
		page.lists("#picked tbody tr:last-child td", value, "not set")
	}
}

func TestDescriptionsAreComparedWhole(t *testing.T) {
	for _, length := range []int{400, 5000} {
		start := "description: " + strings.Repeat("a", length)
		page := comparedAgents(t, start+" for cats", start+" for dogs")
		page.has(markedRows, "Typical use")
		page.has("#picked td", "for dogs")
	}
}

func TestAPickThatIsGoneLeavesTheOthers(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page("/compare?id=" + s.id("time-agent") + "&id=gone&id=" + s.id("time-skill"))
	page.lists("#picked thead .item-link .clipped", "time-agent", "time-skill")
	page.has(".callout", "1 picked item is left out")
	if got := s.get("/compare?id=gone").status; got != http.StatusNotFound {
		t.Errorf("with no pick left, got %d", got)
	}
}
