package flow

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/model"
)

func parts(flow Flow) (lines []string) {
	for _, n := range flow.Nodes {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %d %s", n.Name, n.Count, n.Inside)))
	}
	return lines
}

func TestMapFoldsAndOpens(t *testing.T) {
	g := graph("/kit:go dispatch @kit:helper", "/ship invoke kit:notes", "/ship dispatch @kit:helper", "/ship mention art:draw")
	closed := g.Map("repo", nil)
	want(t, parts(closed), "repo 1", "art 1", "kit 3")
	want(t, arrows(closed), "group:. invoke group:plugins/kit:kit x2")

	kit := closed.Nodes[2].ID
	open := g.Map("repo", []string{kit, "unknown"})
	want(t, parts(open), "repo 1", "art 1", "kit 3", "kit:notes 0 "+kit, "kit:helper 0 "+kit, "kit:go 0 "+kit)
	want(t, arrows(open), "group:. invoke "+kit+" x2", "/kit:go dispatch @kit:helper x1")
	want(t, parts(g.Map("another", nil)))
}

func TestMapTakesNoLoneInstructionsForAPackage(t *testing.T) {
	items, edges := parse("a", "docs/CLAUDE.md")
	items[1].Kind, items[1].Root, items[1].Name = model.Instructions, "docs", "CLAUDE.md"
	want(t, parts(newGraph(calls.NewGraph(items, edges)).Map("repo", nil)), "a 0", "docs/CLAUDE.md 0")
}

func TestMapPartsALargeFolderByKind(t *testing.T) {
	g := graph(slices.Concat(numbered(49, "s%d dispatch @a%[1]d"), numbered(48, "@a%d dispatch @a48"))...)
	closed := g.Map("repo", nil)
	want(t, parts(closed), "Skills 49", "Agents 49")

	open := g.Map("repo", []string{closed.Nodes[1].ID})
	want(t, arrows(open), "group:.:skills dispatch group:.:agents x49")
	if n := node(t, open, "@a0"); n.Beyond != 1 {
		t.Errorf("a call without an arrow is not counted: %+v", n)
	}
}

func TestMapStaysWithinItsLimits(t *testing.T) {
	items, edges := large()
	bulk, _ := parse(numbered(9000, "bulk%d")...)
	g := newGraph(calls.NewGraph(append(items, bulk...), edges))
	var open []string
	for range 4 {
		flow := g.Map("repo", open)
		top, ids := 0, map[string]bool{}
		for _, n := range flow.Nodes {
			open, ids[n.ID] = append(open, n.ID), true
			if n.Inside == "" {
				top += n.Count
			}
		}
		if len(flow.Nodes) > MaxMapNodes || len(ids) != len(flow.Nodes) || top != 14000 {
			t.Fatalf("%d nodes with %d ids stand for %d items", len(flow.Nodes), len(ids), top)
		}
	}
	if got := len(newGraph(calls.NewGraph(items, edges)).Map("repo", nil).Edges); got != MaxMapArrows {
		t.Errorf("%d arrows, want %d", got, MaxMapArrows)
	}
}
