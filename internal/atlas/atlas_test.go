package atlas_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/atlas"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func build(t *testing.T, archives ...string) *index.Snapshot {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: testenv.Repos(t, archives...)})
	testenv.Must(t, err)
	return s
}

func answer(t *testing.T, s *index.Snapshot, q atlas.Query) atlas.Atlas {
	t.Helper()
	a, err := q.Answer(t.Context(), s)
	testenv.Must(t, err)
	return a
}

func legend(a atlas.Atlas) string {
	return testenv.ListOf(a.Shares, func(s atlas.Share) string { return fmt.Sprint(s.Items, " ", s.Key) })
}

func tileOf(t *testing.T, a atlas.Atlas, name string) atlas.Tile {
	t.Helper()
	at := slices.IndexFunc(a.Wide.Tiles, func(tile atlas.Tile) bool { return tile.Item != nil && tile.Item.Name == name })
	if at < 0 {
		t.Fatalf("%s has no tile", name)
	}
	return a.Wide.Tiles[at]
}

var small = testenv.Skill("invoices", strings.Repeat("Writes invoices for customers. ", 8)) +
	testenv.Skill("notes", strings.Repeat("Keeps the notes of a meeting. ", 4)) +
	testenv.Command("ship", "Ships a release.", testenv.Manual, "Ship it.") +
	testenv.Agent("scribe", "Writes minutes.", "skills: [gone]", "Write.") +
	testenv.Definition("drafts/loose/SKILL.md", "Lies outside every place that is read.") +
	testenv.File("CODEOWNERS", ".claude/skills/ @acme/docs")

func TestEachColourSortsEveryItem(t *testing.T) {
	s := build(t, small)
	for colour, want := range map[atlas.Colour][]string{
		atlas.ByKind:   {"2 skill", "1 unloaded-skill", "1 agent", "1 command"},
		atlas.ByHealth: {"1 warning", "4 none"},
		atlas.ByOwner:  {"2 owner-@acme/docs", "3 none"},
		atlas.ByAge:    {"5 unknown"},
		atlas.ByUse:    {"5 unknown"},
	} {
		testenv.Equal(t, string(colour), legend(answer(t, s, atlas.Query{Colour: colour})), testenv.ListOf(want, strings.Clone))
	}
	testenv.Equal(t, "the colours on offer", fmt.Sprint(answer(t, s, atlas.Query{}).Colours), "[kind health owner]")
}

func TestAreaFollowsTheTokensThatAlwaysLoad(t *testing.T) {
	a := answer(t, build(t, small), atlas.Query{Size: atlas.ByTokens})
	testenv.Equal(t, "items, without the manual and the unloaded one", a.Items, 3)
	large, half := tileOf(t, a, "invoices"), tileOf(t, a, "notes")
	areas, tokens := large.Width*large.Height/(half.Width*half.Height), float64(large.Tokens)/float64(half.Tokens)
	if math.Abs(areas-tokens) > 0.01 {
		t.Errorf("the areas are as %.2f to 1, and the tokens as %.2f", areas, tokens)
	}
	testenv.Equal(t, "the costliest", a.Cost.Items[0].Name, "invoices")
	testenv.Equal(t, "the listing", a.Cost.Listing.Tokens, large.Tokens+half.Tokens)
}

func TestAPlaceKeepsItsPathIfNothingInItHasASize(t *testing.T) {
	s := build(t, small)
	place := atlas.Place{Part: s.PartOf(tileOf(t, answer(t, s, atlas.Query{}), "loose").Item)}
	a := answer(t, s, atlas.Query{Place: place, Size: atlas.ByTokens})
	testenv.Equal(t, "items and steps of the path", fmt.Sprint(a.Items, len(a.Path)), "0 2")
}

func TestTheCostOfAPartIncludesWhatItInheritsAndWhatTheMapLeavesOut(t *testing.T) {
	s := build(t, testenv.File("CLAUDE.md", strings.Repeat("Be brief. ", 20))+
		testenv.File("docs/CLAUDE.md", strings.Repeat("Be kind. ", 90)))
	a := answer(t, s, atlas.Query{})
	testenv.Equal(t, "the costliest part", a.Cost.Part.Part.Name, "docs")
	testenv.Equal(t, "its tokens", a.Cost.Tokens, a.Tokens)

	s = build(t, small)
	agents := answer(t, s, atlas.Query{Place: atlas.Place{Only: []string{"agent"}}})
	testenv.Equal(t, "the tokens when only agents are shown", agents.Cost.Tokens, answer(t, s, atlas.Query{}).Tokens)
}

func TestTheLongestListingIsShownEvenIfAnotherPartCostsMore(t *testing.T) {
	a := answer(t, build(t, testenv.File("CLAUDE.md", strings.Repeat("Be brief. ", 200))+
		testenv.File("kit/.claude-plugin/plugin.json", `{"name": "kit"}`)+
		testenv.Definition("kit/skills/notes/SKILL.md", "Keeps the notes of a meeting.")), atlas.Query{})
	testenv.Equal(t, "the costliest part", a.Cost.Part.Part.Name, ".")
	testenv.Equal(t, "the listing", a.Cost.Listing.Tokens, tileOf(t, a, "kit:notes").Tokens)
}

func TestWordsAndFiltersHighlightTheirHits(t *testing.T) {
	s := build(t, small)
	for want, q := range map[string]atlas.Query{
		"invoices": {Text: "invoice"}, "scribe": {Text: "kind:agent"}, "ship": {Filters: index.Filters{"kind": {"command"}}},
	} {
		a := answer(t, s, q)
		testenv.Equal(t, want, fmt.Sprint(a.Hits, " of ", a.Items, ": ", tileOf(t, a, want).Hits), "1 of 5: 1")
	}
}

func TestFindingsCanBeKeptOffTheMap(t *testing.T) {
	s := build(t, small)
	testenv.Equal(t, "with findings", tileOf(t, answer(t, s, atlas.Query{}), "scribe").Severity, "warning")
	testenv.Equal(t, "without", answer(t, s, atlas.Query{WithoutFindings: true}).Faulty, 0)
}

func TestABadQueryIsRefused(t *testing.T) {
	s := build(t, small)
	for _, q := range []atlas.Query{
		{Size: "weight"}, {Colour: "red"}, {Place: atlas.Place{Repo: "none"}}, {Place: atlas.Place{Part: "none"}},
	} {
		if _, err := q.Answer(t.Context(), s); !errors.Is(err, question.ErrInvalid) && !errors.Is(err, question.ErrNotFound) {
			t.Errorf("%+v gave %v", q, err)
		}
	}
}

// unevenRepository has packages of very different sizes, and descriptions of very different lengths.
func unevenRepository(packages, largest int) string {
	var archive strings.Builder
	for p := range packages {
		for i := range max(largest/(p*p+1), 1) {
			folder := []string{"commands", "commands", "agents", "rules"}[i%4]
			name := fmt.Sprintf("job%d-%d", p, i)
			archive.WriteString(testenv.Definition(fmt.Sprintf("p%d/.claude/%s/%s.md", p, folder, name),
				strings.Repeat(name+" ", 1+i*i%40), "name: "+name, "Do "+name+"."))
		}
	}
	return archive.String()
}

func TestClicksReachEveryItemOnceThroughReadableTiles(t *testing.T) {
	s := build(t, unevenRepository(70, 300), unevenRepository(3, 20), small)
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		q := atlas.Query{
			Size:   []atlas.Size{atlas.ByCount, atlas.ByTokens}[random.IntN(2)],
			Colour: []atlas.Colour{atlas.ByKind, atlas.ByHealth, atlas.ByOwner}[random.IntN(3)],
			Text:   []string{"", "kind:agent", "repo:three"}[random.IntN(3)],
		}
		narrow := random.IntN(2) == 0
		for a := answer(t, s, q); ; {
			layout := map[bool]atlas.Layout{false: a.Wide, true: a.Narrow}[narrow]
			leaves := slices.DeleteFunc(slices.Clone(layout.Tiles), func(tile atlas.Tile) bool { return tile.Frame })
			items := 0
			for i, tile := range leaves {
				items += tile.Items
				if tile.Width < 64 || tile.Height < 26 || tile.X+tile.Width > layout.Width+0.01 || tile.Y+tile.Height > layout.Height+0.01 {
					t.Fatalf("%+v has a tile at %+v", q, tile.Box)
				}
				if slices.ContainsFunc(leaves[:i], func(other atlas.Tile) bool { return overlap(tile.Box, other.Box) }) {
					t.Fatalf("%+v has two tiles at %+v", q, tile.Box)
				}
			}
			if items != a.Items {
				t.Fatalf("the tiles of %+v hold %d of %d items", q, items, a.Items)
			}
			clicked := layout.Tiles[random.IntN(len(layout.Tiles))]
			if clicked.Item != nil {
				break
			}
			before := a.Items
			q.Place = clicked.Place
			if a = answer(t, s, q); a.Items != clicked.Items || a.Items >= before {
				t.Fatalf("a tile with %d of %d items leads to %+v, which has %d", clicked.Items, before, q, a.Items)
			}
		}
	}
}

func overlap(a, b atlas.Box) bool {
	return min(a.X+a.Width, b.X+b.Width)-max(a.X, b.X) > 0.01 && min(a.Y+a.Height, b.Y+b.Height)-max(a.Y, b.Y) > 0.01
}
