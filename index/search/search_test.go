package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func skill(name, description, body string) *model.Item {
	return &model.Item{ID: name, Name: name, Kind: model.Skill, Status: model.Active, Description: description, Body: body}
}

func library() []*model.Item {
	charts := skill("charts", "Draw charts from a table.", "Pick the axes first.")
	charts.Files = []model.File{{Path: "charts/colours.md", Text: "# Colours\n\nThe viridis palette suits heat maps."}}
	notes := skill("kit:notes", "Collect what changed since the last tag.", "Group the commits by area.")
	notes.Placements = []model.Placement{{Name: "kit:notes", Aliases: []string{"whats-new"}}}
	return []*model.Item{
		charts, notes,
		skill("review", "Give a second opinion on a plan.", "Read the plan twice."),
		skill("code-review", "Review a pull request. Review each file, then review the tests.", "Read the diff."),
		skill("style-guide", "House style.", "In a review, check the code against this guide. Python uses black."),
		skill("cluster-deploy", "Deploy a service to Kubernetes.", "Apply the manifests, then call waitForRollout."),
		skill("schema-migration", "Change a database schema without downtime.", "Add the column, backfill it, then switch."),
		skill("native-build", "Build C++ projects.", "Prefer ninja."),
		skill("firmware", "Write C for small boards.", "No heap."),
		skill("web-api", "Services in C# on .NET.", "Use minimal hosting."),
		skill("load-testing", "Measure a frontend under heavy traffic.", "Ramp up slowly."),
		skill("help", "List what is on offer.", ""),
		skill("shencha", "对提交的代码进行安全审查", "先看依赖关系图。"),
		skill("gijiroku", "会議の議事録を作成する", ""),
		{ID: "hook", Name: "PostToolUse", Kind: model.Hook, Status: model.Active, Handler: &model.Handler{Command: "prettier --write"}},
	}
}

func synced(tb testing.TB, dir string, items []*model.Item) *Index {
	tb.Helper()
	x, err := Open(dir)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { closeIndex(tb, x) })
	syncCount(tb, x, items)
	return x
}

func closeIndex(tb testing.TB, x *Index) {
	tb.Helper()
	if err := x.Close(); err != nil {
		tb.Error(err)
	}
}

// syncCount returns how many contents had to be indexed.
func syncCount(tb testing.TB, x *Index, items []*model.Item) (indexed int) {
	tb.Helper()
	if err := x.Sync(tb.Context(), items, func(done, _ int) { indexed = done }); err != nil {
		tb.Fatal(err)
	}
	return indexed
}

func parsed(tb testing.TB, input string) Query {
	tb.Helper()
	q, err := Parse(input, map[string]string{"zdt": "without downtime"})
	if err != nil {
		tb.Fatal(err)
	}
	return q
}

func lookupIn(items []*model.Item) func(string) *model.Item {
	byID := map[string]*model.Item{}
	for _, it := range items {
		byID[it.ID] = it
	}
	return func(id string) *model.Item { return byID[id] }
}

func find(tb testing.TB, x *Index, items []*model.Item, q Query) []Hit {
	tb.Helper()
	result, err := x.Search(tb.Context(), q, lookupIn(items))
	if err != nil {
		tb.Error(err)
	}
	return result.Hits
}

func ids(hits []Hit) (found []string) {
	for _, hit := range hits {
		found = append(found, hit.ID)
	}
	return found
}

func TestBestHit(t *testing.T) {
	items := library()
	x := synced(t, "", items)
	for input, want := range map[string]string{
		"review": "review", "/review": "review", "codeReview": "code-review", "code_review": "code-review",
		"notes": "kit:notes", "whats-new": "kit:notes",
		"I need someone to change our tables with no downtime": "schema-migration",
		"kuberentes": "cluster-deploy", "jubernetes": "cluster-deploy", "kuburnetis": "cluster-deploy", "backfil": "schema-migration",
		"migra": "schema-migration", "ninj": "native-build", "rollout": "cluster-deploy",
		"k8s": "cluster-deploy", "PRs": "code-review", "db": "schema-migration", "zdt": "schema-migration",
		"c++": "native-build", "cpp": "native-build", "C#": "web-api", ".net": "web-api", "boards in c": "firmware",
		"front end": "load-testing", "heavytraffic": "load-testing", "diagram": "charts",
		"安全审查": "shencha", "图": "shencha", "議事録": "gijiroku",
		"viridis": "charts", "prettier": "hook", "(diff) [*": "code-review",
	} {
		if got := ids(find(t, x, items, parsed(t, input))); len(got) == 0 || got[0] != want {
			t.Errorf("%q finds %v, want %s first", input, got, want)
		}
	}
}

func TestPhrasesAndExclusions(t *testing.T) {
	items := library()
	x := synced(t, "", items)
	for input, want := range map[string][]string{
		`"check the code"`:       {"style-guide"},
		`"the code check"`:       nil,
		`“pull requests”`:        {"code-review"},
		`"安全审查"`:                 {"shencha"},
		`"heat maps"`:            {"charts"},
		`review -python -plans`:  {"code-review", "shencha"},
		`review -"pull request"`: {"review", "shencha", "style-guide"},
		`安全 -图`:                  nil,
	} {
		got := ids(find(t, x, items, parsed(t, input)))
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", input, got, want)
		}
	}
	if q := parsed(t, "-viridis kind:skill"); !q.Empty() || !q.Excludes(items[0]) || q.Excludes(items[1]) {
		t.Error("a query without text must still exclude")
	}
}

func TestStrong(t *testing.T) {
	items := library()
	x := synced(t, "", items)
	for input, want := range map[string]bool{
		"deploy to kubernetes": true, "help": true, "k8s": true,
		"kuberentes": false, "migra": false, "diagram": false, "viridis": false, "deploy a website": false,
		"build an android wallet with payments": false,
	} {
		hits := find(t, x, items, parsed(t, input))
		if len(hits) == 0 || hits[0].Strong != want {
			t.Errorf("%q finds %v, want a first hit with Strong %v", input, hits, want)
		}
	}
}

func TestScan(t *testing.T) {
	for input, want := range map[string][]string{
		"review": {"review", "code-review", "shencha"}, "k8s": {"cluster-deploy"}, "migra": {"schema-migration"},
		`review -"pull request" -代码`: {"review"}, `"opinion on a plan"`: {"review"}, "viridis": nil,
	} {
		if got := ids(Scan(library(), parsed(t, input)).Hits); !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", input, got, want)
		}
	}
}

func TestSnippet(t *testing.T) {
	items := append(library(), skill("long", "Long.", strings.Repeat("lorem ipsum ", 50)+"needle "+strings.Repeat("dolor ", 50)))
	x := synced(t, "", items)
	for input, want := range map[string]string{
		"k8s":              "Deploy a service to [Kubernetes].",
		"kuberentes":       "Deploy a service to [Kubernetes].",
		"backfi":           "Add the column, [backfill] it, then switch.",
		"viridis palette":  "charts/colours.mdColours · The [viridis palette] suits heat maps.",
		"schema backfill":  "Change a database [schema] without downtime.",
		"plan twice":       "Read the [plan twice].",
		"diagram":          "Draw [charts] from a table.",
		"firmware":         "Write C for small boards.",
		"安全审查":             "对提交的代码进行[安全审查]",
		`"check the code"`: "In a review, [check] the [code] against this guide. Python uses black.",
		"needle":           "…" + strings.Repeat("lorem ipsum ", 3) + "[needle]" + strings.Repeat(" dolor", 26) + "…",
	} {
		q := parsed(t, input)
		result, err := x.Search(t.Context(), q, lookupIn(items))
		testenv.Must(t, err)
		passage, got := Snippet(lookupIn(items)(result.Hits[0].ID), q, result.Guessed)
		for _, span := range passage {
			if span.Marked {
				span.Text = "[" + span.Text + "]"
			}
			got += span.Text
		}
		if got != want {
			t.Errorf("%s shows %q, want %q", input, got, want)
		}
	}
}
