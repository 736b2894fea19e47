package flow

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func arrows(flow Flow) (lines []string) {
	for _, e := range flow.Edges {
		line := fmt.Sprintf("%s %s %s", e.From, e.Evidence.Type, e.To)
		if e.Order > 0 {
			line += fmt.Sprintf(" #%d", e.Order)
		}
		if e.Count > 0 {
			line += fmt.Sprintf(" x%d", e.Count)
		}
		if e.Cycle {
			line += " cycle"
		}
		lines = append(lines, line)
	}
	return lines
}

func node(t *testing.T, flow Flow, id string) Node {
	t.Helper()
	at := slices.IndexFunc(flow.Nodes, func(n Node) bool { return n.ID == id })
	if at < 0 {
		t.Fatalf("no node %q in %+v", id, flow.Nodes)
	}
	return flow.Nodes[at]
}

func TestFlow(t *testing.T) {
	for _, test := range []struct {
		name, root string
		options    Options
		lines      []string
		want       []string
	}{
		{"preloads cost no depth", "/craft", Options{Depth: 1}, classic,
			[]string{"/craft dispatch @notes #1", "/craft invoke format #2", "@notes preload @notes/reader"}},
		{"two hops by default", "a", Options{}, []string{"a invoke b", "b invoke c", "c invoke d"},
			[]string{"a invoke b #1", "b invoke c #1"}},
		{"each agent holds its own copy", "/c", Options{}, []string{"/c dispatch @a", "/c dispatch @b", "@a preload s", "@b preload s"},
			[]string{"/c dispatch @a #1", "/c dispatch @b #2", "@a preload @a/s", "@b preload @b/s"}},
		{"a preloaded skill calls on", "@a", Options{}, []string{"@a preload s", "@a invoke s", "s invoke t"},
			[]string{"@a preload @a/s", "@a/s invoke t #1"}},
		{"mentions are off", "a", Options{}, []string{"a mention b", "a invoke c", "a invoke c"},
			[]string{"a invoke c #1"}},
		{"a call outweighs a mention", "a", Options{Mentions: true}, []string{"a mention b", "a mention c", "a invoke c"},
			[]string{"a invoke c #1", "a mention b"}},
		{"a hook shows its edges", "!h", Options{}, []string{"!h hook @a"},
			[]string{"!h hook @a"}},
		{"a blocked call leads nowhere", "a", Options{},
			[]string{"a invoke b blocked", "b invoke c", "a dispatch Explore builtin", "a invoke x missing"},
			[]string{"a invoke b #1", "a dispatch builtin:agent:Explore #2", "a invoke missing:skill:x #3"}},
		{"a cycle ends", "a", Options{Depth: 6}, []string{"a invoke b", "a invoke c", "b invoke c", "b invoke a", "c invoke c"},
			[]string{"a invoke b #1", "a invoke c #2", "b invoke c #1", "b invoke a #2 cycle", "c invoke c #1 cycle"}},
		{"only the arrow back is the cycle", "a", Options{}, []string{"a invoke b", "a invoke c", "b invoke c", "c invoke a"},
			[]string{"a invoke b #1", "a invoke c #2", "b invoke c #1", "c invoke a #1 cycle"}},
		{"a mention leads nowhere", "a", Options{Mentions: true}, []string{"a mention b", "b invoke c"},
			[]string{"a mention b"}},
		{"a may call is drawn, unnumbered, and leads nowhere", "a", Options{},
			[]string{"a permit b", "a may b", "b invoke c", "a invoke d", "a may d"}, []string{"a invoke d #1", "a mention b"}},
		{"a may call does not cut a flow short", "a", Options{Depth: 3},
			[]string{"a may c", "a invoke b", "b invoke c", "c invoke d"},
			[]string{"a invoke b #1", "a mention c", "b invoke c #1", "c invoke d #1"}},
		{"callers keep their numbers", "format", Options{Direction: In}, classic,
			[]string{"/craft invoke format #2"}},
		{"both ways", "@notes", Options{Direction: Both}, classic,
			[]string{"@notes preload @notes/reader", "/craft dispatch @notes #1"}},
		{"the rest is counted", "a", Options{Breadth: 2}, numbered(39, "a invoke s%d"),
			[]string{"a invoke s0 #1", "a invoke s1 #2", "a invoke more:out:a x37"}},
		{"never one more", "a", Options{Breadth: 1}, numbered(2, "a invoke s%d"),
			[]string{"a invoke s0 #1", "a invoke s1 #2"}},
		{"an unknown item", "nobody", Options{}, classic, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			want(t, arrows(graph(test.lines...).Flow(test.root, test.options)), test.want...)
		})
	}
}

func TestFlowNodes(t *testing.T) {
	g := graph(slices.Concat(classic, []string{"format invoke a", "format invoke b", "@notes preload raeder missing"})...)
	flow := g.Flow("/craft", Options{Depth: 1})
	if n := node(t, flow, "@notes/reader"); n.Inside != "@notes" || n.Item != "reader" || !node(t, flow, "@notes").Separate {
		t.Errorf("the preloaded skill is %+v", n)
	}
	if n := node(t, flow, "@notes/missing:skill:raeder"); n.Inside != "@notes" || n.Type != MissingNode {
		t.Errorf("the missing skill is %+v", n)
	}
	if n := node(t, flow, "format"); n.Inside != "" || n.Beyond != 2 {
		t.Errorf("the inline skill is %+v", n)
	}
}

func TestHiddenReferencesAreThoseThatMentionsAdd(t *testing.T) {
	g := graph("a invoke b", "a mention b", "a mention c", "a permit d", "a may e", "b mention c", "e mention c")
	without, with := g.Flow("a", Options{}), g.Flow("a", Options{Mentions: true})
	if a, b := node(t, without, "a").Hidden, node(t, without, "b").Hidden; a != 2 || b != 1 || len(with.Edges) != len(without.Edges)+3 {
		t.Errorf("%d and %d are hidden, and mentions give %v", a, b, arrows(with))
	}
	if node(t, with, "a").Hidden != 0 || len(graph("a may b").Entries()) != 0 {
		t.Error("nothing is hidden with mentions on, and a may call starts no flow")
	}
}

func TestOptionsStayWithinLimits(t *testing.T) {
	got := graph(classic...).Flow("/craft", Options{Depth: 99, Breadth: -1, Direction: "sideways"}).Options
	if wanted := (Options{Depth: MaxDepth, Breadth: DefaultBreadth, Direction: Out}); got != wanted {
		t.Errorf("options = %+v, want %+v", got, wanted)
	}
}

func TestAnyFlowIsBoundedAndWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		size := 2 + random.IntN(300)
		var lines []string
		for range random.IntN(size*8) + 1 {
			kind := []string{"invoke", "dispatch", "preload", "mention"}[random.IntN(4)]
			lines = append(lines, fmt.Sprintf("@n%d %s @n%d", random.IntN(1+random.IntN(size)), kind, random.IntN(size)))
		}
		g := graph(lines...)
		options := Options{
			Depth: random.IntN(9), Breadth: random.IntN(120), Mentions: random.IntN(2) == 0,
			Direction: []Direction{Out, In, Both}[random.IntN(3)],
		}
		flow := g.Flow(g.Items[0].ID, options)
		if len(flow.Nodes) > MaxNodes || !reflect.DeepEqual(flow, g.Flow(flow.Root, options)) {
			t.Fatalf("%+v: %d nodes, or two answers", options, len(flow.Nodes))
		}
		joined := map[string]bool{flow.Root: true}
		for _, e := range flow.Edges {
			if !joined[e.From] && !joined[e.To] {
				t.Fatalf("%+v: nothing leads to %+v", options, e)
			}
			joined[node(t, flow, e.From).ID], joined[node(t, flow, e.To).ID] = true, true
		}
		if len(joined) != len(flow.Nodes) {
			t.Fatalf("%+v: arrows join %d of %d nodes", options, len(joined), len(flow.Nodes))
		}
	}
}
