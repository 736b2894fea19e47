package web

import (
	"encoding/json"
	"encoding/xml"
	"net/http"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const flowsRepo = `
-- .claude/commands/ship.md --
Spawn the scribe agent.
Invoke the polish skill.
Skill(skill: "anounce")

## Related
- ` + "`/announce`" + `
-- .claude/agents/scribe.md --
---
name: scribe
description: Drafts the notes.
skills: [history]
---
Draft them.
-- .claude/skills/history/SKILL.md --
---
description: Reads the log.
---
Read it.
-- .claude/skills/polish/SKILL.md --
---
description: Tidies prose.
---
Tidy it.
-- .claude/skills/announce/SKILL.md --
---
description: Posts the news.
---
Post it.
-- kit/.claude-plugin/plugin.json --
{"name": "kit"}
-- kit/commands/audit.md --
Launch an Explore agent.
`

func TestFlowsAreListedAndFiltered(t *testing.T) {
	s := repoSite(t, flowsRepo)
	const ship = "1 broken call dispatches scribe (with history), then invokes polish and anounce (missing)"
	s.page("/flows").lists("#results .row-text", ship, "dispatches Explore")
	s.page("/flows?q=polish").lists("#results .row-text", ship)
	s.page("/flows?plugin=kit").lists("#results .row-text", "dispatches Explore")
	s.page("/flows?q=unheard").has("#results", "No flow matches")
}

func TestAFlowShowsItsCallsInEachView(t *testing.T) {
	s := repoSite(t, flowsRepo)
	address := "/item/" + s.id("ship") + "/flow"

	graph := s.page(address)
	graph.lists("figure.diagram .dg-name", "/ship", "scribe", "history", "polish", "anounce")
	graph.has(".diagram-list-trouble", "Did you mean announce?")
	s.page(address+"?mentions=true").has("figure.diagram .dg-name", "announce")

	sequence := s.page(address + "?view=sequence")
	sequence.lists("figure.diagram .dg-return text", "returns", "answers")

	list := s.page(address + "?view=list")
	list.lists("figure.diagram")
	s.page(list.href(`.diagram-list a[href$="#L2"]`)).has("#L2", "")
}

func TestAnItemWithoutCallsShowsItsCallers(t *testing.T) {
	s := repoSite(t, flowsRepo)
	address := "/item/" + s.id("history") + "/flow"
	s.page(address).has("figure.diagram .dg-name", "/ship")
	s.page(address+"?depth=1").lists("figure.diagram .dg-name", "history", "scribe")
}

func TestAFlowIsExported(t *testing.T) {
	s := repoSite(t, flowsRepo)
	address := "/item/" + s.id("ship") + "/flow"
	export := func(view, label string) string {
		return s.get(s.page(address + view).href(`.toolbar a:contains("` + label + `")`)).body
	}
	for view, start := range map[string]string{"": "flowchart LR", "?view=sequence": "sequenceDiagram"} {
		if text := export(view, "Mermaid"); !strings.HasPrefix(text, start) {
			t.Errorf("the Mermaid text of %q is %q", view, text)
		}
		var svg struct {
			Title string `xml:"title"`
		}
		testenv.Must(t, xml.Unmarshal([]byte(export(view, "SVG")), &svg))
		if !strings.Contains(svg.Title, "ship") {
			t.Errorf("the SVG of %q has the title %q", view, svg.Title)
		}
	}
	var flow flow.Flow
	testenv.Must(t, json.Unmarshal([]byte(export("", "JSON")), &flow))
	if len(flow.Nodes) != 5 || len(flow.Edges) != 4 {
		t.Errorf("got %d nodes and %d edges, want 5 and 4", len(flow.Nodes), len(flow.Edges))
	}
}

func TestBadFlowOptionsAreRefused(t *testing.T) {
	s := repoSite(t, flowsRepo)
	for _, query := range []string{"depth=7", "depth=deep", "breadth=101", "direction=up", "format=png"} {
		name, _, _ := strings.Cut(query, "=")
		got := s.get("/api/v1/items/" + s.id("ship") + "/flow?" + query)
		if got.status != http.StatusBadRequest || !strings.Contains(got.body, name) {
			t.Errorf("%s: got %d %s", query, got.status, got.body)
		}
	}
}

func TestAGroupOfTheMapOpens(t *testing.T) {
	s := repoSite(t, flowsRepo)
	folded := s.page("/flows/map")
	folded.lists(`figure.diagram .dg-name:contains("audit")`)
	s.page(folded.href(`figure.diagram a[href*="kit"]`)).has("figure.diagram .dg-name", "audit")
}

func TestImpactListsCallersWithTheirLines(t *testing.T) {
	s := repoSite(t, flowsRepo)
	impact := s.page("/item/" + s.id("history") + "/impact")
	impact.has("main p", "check the 1 line that names it")
	impact.lists(".row q", "skills: [history]", "Spawn the scribe agent.")
	s.page(impact.href(`a[href*="view=callers"]`)).lists(".row-text q", "skills: [history]", "Spawn the scribe agent.")

	s.page("/item/"+s.id("announce")+"/impact").lists(".impact-line mark", "announce")
	s.page("/item/"+s.id("history")+"/impact?to=annals").has(".diff", "+skills: [annals]")
	s.page("/item/"+s.id("history")+"/impact?to=ship").has("[role=alert]", "ship is taken")
	alone := s.page("/item/" + s.id("ship") + "/impact")
	alone.has("main", "Not referenced")
	alone.lists(`main:contains("unused")`)
}

func TestMainFlowsLeaveOutCopiesAndSamples(t *testing.T) {
	s := repoSite(t, flowsRepo+`
-- app/.claude/commands/release.md --
Spawn the scribe agent.
Invoke the polish skill.
-- examples/.claude/commands/tour.md --
Task(subagent_type: "Plan")
`)
	var names []string
	for _, flow := range overview.Of(s.snapshot).MainFlows {
		names = append(names, flow.Name)
	}
	if got := strings.Join(names, " "); got != "ship kit:audit" {
		t.Errorf("the main flows are %s", got)
	}
}

func TestTheCopyThatClaudeCodeRunsStandsForAMainFlow(t *testing.T) {
	const body = "Task(subagent_type: \"Plan\")\nTask(subagent_type: \"Explore\")\n"
	s := repoSite(t, "-- .claude/commands/ship.md --\n"+body+"-- .cursor/commands/deploy.md --\n"+body)
	if main := overview.Of(s.snapshot).MainFlows; len(main) != 1 || main[0].Name != "ship" {
		t.Errorf("the main flows are %+v", main)
	}
}
