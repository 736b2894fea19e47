package flow

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
)

// parse reads lines of "from type to [state]". A name's first character gives
// its kind: "/" a command, "@" an agent, "!" a hook, and any other a skill. A
// prefix such as "kit:" puts it in a plugin. A name alone is an item.
// The type "may" is a doubtful mention.
func parse(lines ...string) (items []*model.Item, edges []model.Edge) {
	seen := map[string]bool{}
	add := func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		item := &model.Item{ID: name, Name: strings.TrimLeft(name, "/@!"), Repo: "repo", Root: ".", Path: name, Kind: model.Skill,
			Status: model.Active}
		if kind, ok := map[byte]model.Kind{'/': model.Command, '@': model.Agent, '!': model.Hook}[name[0]]; ok {
			item.Kind = kind
		}
		if plugin, _, ok := strings.Cut(item.Name, ":"); ok {
			item.Plugin, item.Root = plugin, "plugins/"+plugin
		}
		items = append(items, item)
	}
	for i, line := range lines {
		words := append(strings.Fields(line), string(model.Resolved))
		if add(words[0]); len(words) == 2 {
			continue
		}
		edge := model.Edge{From: words[0], Type: model.EdgeType(words[1]), Target: words[2], State: model.EdgeState(words[3]), Path: words[0],
			Line: i + 1}
		if edge.Type == "may" {
			edge.Type, edge.Doubtful = model.Mention, true
		}
		if edge.State == model.Resolved || edge.State == model.Blocked {
			edge.To = edge.Target
			add(edge.To)
		}
		edges = append(edges, edge)
	}
	return items, edges
}

func graph(lines ...string) *Graph { return newGraph(calls.NewGraph(parse(lines...))) }

func numbered(n int, format string) (lines []string) {
	for i := range n {
		lines = append(lines, fmt.Sprintf(format, i))
	}
	return lines
}

func want(t *testing.T, got []string, wanted ...string) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(wanted, "\n\t"))
	}
}

var classic = []string{"/craft dispatch @notes", "@notes preload reader", "/craft invoke format"}

func TestOutIsInReadingOrder(t *testing.T) {
	items, edges := parse("s invoke a", "s invoke b", "s invoke c")
	edges[0].Path, edges[1].Line = "reference.md", 9
	g := newGraph(calls.NewGraph(items, append(edges, model.Edge{From: "unknown", To: "a"})))
	var got []string
	for _, edge := range g.Out("s") {
		got = append(got, edge.To)
	}
	want(t, got, "c", "b", "a")
	if in := g.In("a"); len(in) != 1 || in[0].From != "s" || len(g.Out("unknown")) != 0 {
		t.Errorf("In(a) = %v, Out(unknown) = %v", in, g.Out("unknown"))
	}
}

func TestEntriesRankByTheirFirstHops(t *testing.T) {
	var got []string
	for _, e := range graph(slices.Concat(numbered(3, "team dispatch @t%d"), []string{"thin invoke a", "a invoke b"},
		numbered(9, "b invoke far%d"))...).Entries() {
		got = append(got, e.Item)
	}
	want(t, got, "team", "thin")
}

func TestEntries(t *testing.T) {
	items, edges := parse(slices.Concat(classic, numbered(6, "wide dispatch @w%d"), []string{
		"/idle", "/idle mention format",
		"outer invoke /inner", "/inner invoke typo missing",
		"tail invoke leaf", "ping invoke pong", "pong invoke ping", "pong invoke tail",
		"/hidden invoke outer",
	})...)
	items[len(items)-1].Status = model.Shadowed
	var got []string
	for _, e := range newGraph(calls.NewGraph(items, edges)).Entries() {
		got = append(got, fmt.Sprintf("%s %d %d %s", e.Item, e.Size, e.Problems, e.Summary))
	}
	want(t, got,
		"wide 7 0 dispatches w0, w1, w2 and w3, then 2 more",
		"/craft 4 0 dispatches notes (with reader), then invokes format",
		"ping 4 0 invokes pong",
		"outer 3 1 invokes inner",
		"/inner 2 1 invokes typo (missing)",
	)
}

func TestImpact(t *testing.T) {
	g := graph(slices.Concat(classic, []string{
		"guide mention reader", "lead permit reader", "/boss invoke lead", "!check hook @notes",
		"reader invoke /craft", "@other preload reader blocked", "/start dispatch @other",
	})...)
	var got []string
	for _, c := range g.Impact("reader") {
		got = append(got, fmt.Sprintf("%s %d line %d", c.Item, c.Distance, c.Edge.Line))
	}
	want(t, got, "@notes 1 line 2", "@other 1 line 9", "lead 1 line 5", "/craft 2 line 1")
}

// large has 5,000 items and 30,000 edges, a fifth of them calls.
func large() ([]*model.Item, []model.Edge) {
	random := rand.New(rand.NewPCG(1, 2))
	name := func(i int) string { return fmt.Sprintf("%sp%d:n%d", []string{"/", "@", ""}[i%3], i/50, i) }
	var lines []string
	for i := range 30000 {
		kind := "mention"
		if random.IntN(5) == 0 {
			kind = "invoke"
		}
		lines = append(lines, name(i%5000)+" "+kind+" "+name(random.IntN(5000)))
	}
	return parse(lines...)
}

func BenchmarkGraph(b *testing.B) {
	items, edges := large()
	g := newGraph(calls.NewGraph(items, edges))
	for _, bench := range []struct {
		name string
		run  func()
	}{
		{"New", func() { newGraph(calls.NewGraph(items, edges)) }},
		{"Entries", func() { g.findEntryPoints() }},
		{"Flow", func() { g.Flow(items[0].ID, Options{Depth: 6, Direction: Both, Mentions: true}) }},
		{"Map", func() { g.Map("repo", nil) }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			for b.Loop() {
				bench.run()
			}
		})
	}
}
