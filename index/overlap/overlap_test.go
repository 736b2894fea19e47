package overlap

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestLevels(t *testing.T) {
	sibling := func(language string) *model.Item {
		return skill("r/p/"+language+"-testing",
			strings.ReplaceAll("Testing patterns for X, with fixtures, mocks and coverage. Use when writing X tests.", "X", language))
	}
	const options = "Options: --verbose prints more, --json prints data. Run it from the queue host."
	conflict, none, atMostNear := []model.Level{model.Conflict}, []model.Level{""}, []model.Level{"", model.Near}
	for name, c := range map[string]struct {
		a, b *model.Item
		want []model.Level
	}{
		"one job, two kinds": {
			skill("r/p/time-skill", "Tell the current time when the user asks what time it is."),
			define(model.Agent, "r/p/time-agent", "Use this agent when the user asks for the current time."), conflict},
		"reworded":  {skill("r/p/pr-review", review), skill("r/p/check-pr", checkPR), conflict},
		"across":    {skill("r/p/pr-review", review), skill("s/p/check-pr", checkPR), conflict},
		"same text": {skill("r/p/alpha", review), skill("r/p/beta", review), conflict},
		"same description, other bodies": {
			skill("r/p/pr-review", review, "Fetch the diff, read every hunk, and leave inline comments on GitHub."),
			skill("r/p/inspect", review, "Check out the branch. Run linters, then summarise findings by severity."), conflict},
		"chinese": {skill("r/p/a", "审查代码变更，发现缺陷和安全问题"), skill("r/p/b", "对代码变更进行审查，找出缺陷与安全问题"), conflict},
		"an abbreviation and another verb": {
			skill("r/p/a11y-audit", "Audit a web form for accessibility: keyboard use, contrast and labels."),
			skill("r/p/accessibility-check", "Check a web form for keyboard use, contrast and labels."), conflict},
		"unrelated": {skill("r/p/pr-review", review), skill("r/p/notes", notes), none},
		"filler only": {
			skill("r/p/a", "Use this skill proactively when the user asks for help with invoices."),
			skill("r/p/b", "Use this skill proactively when the user asks for help with shaders."), none},
		"manual": {skill("r/p/pr-review", review), withEdits(skill("r/p/check-pr", checkPR), manual), none},
		"shadowed": {
			skill("r/p/pr-review", review),
			withEdits(skill("r/p/check-pr", checkPR), func(it *model.Item) { it.Status = model.Shadowed }), none},
		"no words": {skill("r/p/a", "...", ""), skill("r/p/i", "the", "1"), none},
		"siblings": {sibling("python"), sibling("golang"), atMostNear},
		"titles": {
			skill("r/p/queue-pause", "queue-pause", "# queue-pause", options),
			skill("r/p/queue-drain", "queue-drain", "# queue-drain", options), atMostNear},
		"stated boundary": {
			skill("r/p/write-tests", "Write new unit tests for a module. Not for fixing flaky tests; use fix-flaky-tests."),
			skill("r/p/fix-flaky-tests", "Fix flaky tests. Not for writing new unit tests for a module; use write-tests."), atMostNear},
		"referral": {
			skill("r/p/pr-review", review+" For drafts, use check-pr instead."), skill("r/p/check-pr", checkPR), []model.Level{model.Near}},
	} {
		t.Run(name, func(t *testing.T) {
			var got model.Overlap
			for _, got = range analyze(c.a, c.b).Overlaps {
				t.Log(got.Score)
			}
			if !slices.Contains(c.want, got.Level) {
				t.Errorf("got %+v, want one of %q", got, c.want)
			}
		})
	}
}

func TestHavingNoOtherNeighboursMakesNoConflict(t *testing.T) {
	pair := []*model.Item{
		skill("r/p/release-notes", "Write release notes from the changes since the last tag."),
		skill("r/p/release-checklist", "Check the changes, the licences and the rollback plan before a release."),
	}
	if got, want := listed(analyze(pair...)), []string{"r/p/release-checklist r/p/release-notes near context"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScopes(t *testing.T) {
	original := func(memberSet string) *model.Item { return skill(memberSet+"/pr-review", review, "Read the diff.") }
	rival := func(memberSet string) *model.Item { return skill(memberSet+"/check-pr", checkPR, "Comment inline.") }
	for name, c := range map[string]struct {
		items []*model.Item
		want  []string
	}{
		"every context is listed, and nothing between them": {
			[]*model.Item{original("r/p"), rival("r/p"), original("r/q"), rival("r/q"), rival("s/p")},
			[]string{"r/p/check-pr r/p/pr-review conflict context", "r/q/check-pr r/q/pr-review conflict context"}},
		"one pair for a repository": {
			[]*model.Item{original("r/a"), original("r/b"), rival("r/c"), rival("r/d")},
			[]string{"r/a/pr-review r/c/check-pr conflict repo"}},
		"one pair across": {
			[]*model.Item{original("r/a"), original("s/a"), rival("t/a"), rival("u/a")},
			[]string{"r/a/pr-review t/a/check-pr conflict across"}},
	} {
		if got := listed(analyze(c.items...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}

	items := []*model.Item{original("home/p"), rival("r/p")}
	both := &model.Context{Members: []model.Member{{Item: items[0]}, {Item: items[1]}}}
	if got := Analyze(items, []*model.Context{both}, nil).Overlaps; len(got) != 1 || got[0].Scope != model.SameContext {
		t.Errorf("a context over two repositories: got %+v", got)
	}
	both.Members[1].Override = "off"
	if got := Analyze(items, []*model.Context{both}, nil).Overlaps; len(got) != 0 {
		t.Errorf("a skill that is switched off competes: %+v", got)
	}
}

func TestBroad(t *testing.T) {
	a := analyze(
		skill("r/p/helper", "Debug, refactor, deploy, document, benchmark or translate."),
		skill("r/p/debug", "Debug a crash."), skill("r/p/refactor", "Refactor a class."),
		skill("r/p/deploy", "Deploy a service."), skill("r/p/document", "Document a package."),
		skill("r/p/benchmark", "Benchmark a function."), skill("r/p/translate", "Translate a page."))
	if want := map[string]int{"r/p/helper": 6}; !reflect.DeepEqual(a.Broad(a.Overlaps), want) {
		t.Errorf("got %v, want %v", a.Broad(a.Overlaps), want)
	}
	for i := range a.Overlaps {
		a.Overlaps[i].Relation = model.Wrapper
	}
	if got := a.Broad(a.Overlaps); len(got) != 0 {
		t.Errorf("wrappers made %v broad", got)
	}
}

func equalDescriptions(n int) []*model.Item {
	items := generate(1, n, 1, 1)
	for i, it := range items {
		items[i] = skill(it.ID, review, it.Body+fmt.Sprint("own", i))
	}
	return items
}

func TestACrowdIsListedInProportion(t *testing.T) {
	const n = 600
	items := make([]*model.Item, n)
	for i := range items {
		items[i] = skill(fmt.Sprint("r/p/job-", i), review)
	}
	got := analyze(items...).Overlaps
	if len(got) < n-1 || len(got) > n*repoNeighbours || got[len(got)-1].Level != model.Conflict {
		t.Errorf("%d equal descriptions gave %d pairs", n, len(got))
	}
}

func TestOtherRepositoriesChangeNoScore(t *testing.T) {
	items := generate(3, 200, 3, 2)
	together := analyze(items...)
	alone := analyze(slices.DeleteFunc(slices.Clone(items), func(it *model.Item) bool { return it.Repo != "r0" })...)
	if len(alone.Overlaps) == 0 {
		t.Fatal("nothing to compare")
	}
	for _, o := range alone.Overlaps {
		if !slices.Contains(together.Overlaps, o) {
			t.Errorf("%+v is lost beside other repositories", o)
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	run := func(name string, cache *Cache, build func() []*model.Item) {
		b.Run(name, func(b *testing.B) {
			items := build()
			contexts := contextsOf(items)
			if cache != nil {
				Analyze(items, contexts, cache)
			}
			b.ReportAllocs()
			original := items[0].Description
			for i := 0; b.Loop(); i++ {
				items[0] = withEdits(items[0], func(it *model.Item) { it.Description = fmt.Sprint(original, " w", 5000+i) })
				Analyze(items, contexts, cache)
			}
		})
	}
	for _, n := range []int{1000, 10000, 50000} {
		run(fmt.Sprint("project/", n), nil, func() []*model.Item { return generate(1, n, 1, 1) })
	}
	run("equal-descriptions/10000", nil, func() []*model.Item { return equalDescriptions(10000) })
	run("one-edit/20-repositories/5000", NewCache(""), func() []*model.Item { return generate(1, 5000, 20, 5) })
	for _, n := range []int{500, 10000} {
		run(fmt.Sprint("one-edit/project/", n), NewCache(""), func() []*model.Item { return generate(1, n, 1, 1) })
	}
}
