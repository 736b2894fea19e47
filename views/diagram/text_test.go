package diagram

import (
	"context"
	"encoding/xml"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/a-h/templ"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/flow"
)

func TestWrap(t *testing.T) {
	for name, want := range map[string][]string{
		"short":                     {"short"},
		"release-notes-formatter":   {"release-notes-", "formatter"},
		"incident:log-investigator": {"incident:", "log-investigator"},
		"将商店界面文案翻译成简体中文":                {"将商店界面文案翻译成", "简体中文"},
		strings.Repeat("a", 100) + "-b": {strings.Repeat("a", 17), "…" + strings.Repeat("a", 14) + "-b"},
	} {
		if got := wrapToTwoLines(name, 140); !slices.Equal(got, want) {
			t.Errorf("wrap(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestList(t *testing.T) {
	s := classic()
	missing := &s.call("craft", model.Invoke, "fromat").Evidence
	missing.State, missing.Suggestion = model.Missing, "format"
	s.call("format", model.Invoke, "craft").Cycle = true
	doc := page(t, List(s.Flow, testLinks))
	wantTexts(t, doc.Find("li li p"), "preloads reader skill|Use reader. resolved, declared at notes.md:3|"+
		"1 invokes · cycle /craft command|Use craft. resolved, inferred at format.md:5")
	wantTexts(t, doc.Find(".diagram-list-trouble"), "Nothing has this name. Did you mean format?")
	wantTexts(t, doc.Find(".diagram-list > p"), "Calls|Called by|Not referenced by any call.")
	wantLinks(t, doc, "/item/notes#L3", "/item/reader")
	wantTexts(t, page(t, List(testMap(), testLinks)).Find("li li li .diagram-list-line"), "2 calls b skill")
}

func TestLegendExplainsOnlyWhatIsDrawn(t *testing.T) {
	legendOf := func(shapes ...templ.Component) *goquery.Selection {
		return page(t, templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
			return WithLegend().Render(templ.WithChildren(ctx, templ.Join(shapes...)), w)
		})).Find(".diagram-legend li")
	}
	for class, want := range map[string]string{
		"dispatch": verbs[model.Dispatch], "invoke": verbs[model.Invoke], "preload": verbs[model.Preload], "fork": verbs[model.Fork],
		"doubtful": mayCallVerb, "import": "other reference", "external": "external: not among the sources",
	} {
		wantTexts(t, legendOf(cardShape(card{class: "dg-skill"}), arrowShape(arrow{class: "dg-" + class})), "skill|"+want)
	}
}

func TestMermaid(t *testing.T) {
	const graph = `flowchart LR
  n0("/craft<br/>command"):::command
  subgraph n1_context["own context"]
    n1("notes<br/>agent · own context"):::agent
    n3("reader<br/>skill"):::skill
  end
  n2("format<br/>skill"):::skill
  n0 ==>|"1 · dispatches"| n1
  n0 -->|"2 · invokes"| n2
  n1 ---|"preloads"| n3
`
	const sequence = `  user->>n0: types the command
  rect rgba(207, 63, 63, 0.1)
    n0->>n1: 1 · dispatches
    n1->>n3: preloads
    n1-->>n0: returns
  end
  rect rgba(47, 111, 222, 0.1)
    n0->>n2: 2 · invokes
  end
  n0-->>user: answers
`
	if got := MermaidGraph(classic().Flow); !strings.HasPrefix(got, graph) {
		t.Errorf("graph:\n%s", got)
	}
	if got := MermaidSequence(classic().Flow); !strings.HasSuffix(got, sequence) {
		t.Errorf("sequence:\n%s", got)
	}
}

func TestOddNamesStayText(t *testing.T) {
	const odd = "<b x=\"1\">'&]]>\nend;`%%#\x00\x1b\u202e\uffff\xff"
	s := newSketch(odd, model.Command)
	s.call(odd, model.Dispatch, "a"+odd).Evidence.Reason = odd
	s.call("a"+odd, model.Preload, "s"+odd)
	s.Nodes[0].Detail = odd
	for i := range s.Nodes {
		s.Nodes[i].Item = string(rune('a' + i))
	}

	for _, c := range []templ.Component{StandaloneGraph(s.Flow), StandaloneSequence(s.Flow)} {
		var svg struct {
			Title string `xml:"title"`
			Style string `xml:"style"`
		}
		if err := xml.Unmarshal([]byte(render(t, c)), &svg); err != nil || !strings.Contains(svg.Title, `<b x="1">`) ||
			!strings.Contains(svg.Style, fileCSS) {
			t.Errorf("the file has the title %q and the error %v", svg.Title, err)
		}
	}
	for _, c := range []templ.Component{Graph(s.Flow, Links{}), Sequence(s.Flow, Links{}), List(s.Flow, Links{})} {
		if html := render(t, c); strings.Contains(html, "<b ") || strings.ContainsAny(html, "\x00\x1b\u202e") {
			t.Errorf("a name became markup: %q", html)
		}
	}
	for _, text := range []string{MermaidGraph(s.Flow), MermaidSequence(s.Flow)} {
		if strings.Contains(text, "<b ") || strings.Contains(text, "\nend") || strings.ContainsAny(text, "`%&'\x00\x1b\u202e") {
			t.Errorf("a name became syntax: %q", text)
		}
	}
}

func TestAnEmptyFlowDraws(t *testing.T) {
	for _, c := range []templ.Component{Graph(flow.Flow{}, testLinks), Sequence(flow.Flow{}, testLinks)} {
		if doc := page(t, c); doc.Find("figure.diagram svg").Length() != 1 || doc.Find("a").Length() != 0 {
			t.Error("want an empty figure")
		}
	}
}
