package overlap

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

func ids(matches []Match) []string {
	var ids []string
	for _, m := range matches {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestRescoreRepeatsTheListedScore(t *testing.T) {
	a := analyze(generate(4, 200, 2, 2)...)
	for _, o := range a.Overlaps {
		edited := withEdits(a.byID[o.B].item, func(*model.Item) {})
		if score, level := a.Rescore(edited, a.byID[o.A].item); score != o.Score || level != o.Level {
			t.Fatalf("got %v %q for %+v", score, level, o)
		}
	}
}

func TestRescoreFollowsAnEdit(t *testing.T) {
	first, second := skill("r/p/pr-review", review), skill("r/p/check-pr", checkPR)
	a := analyze(first, second)
	for description, want := range map[string]model.Level{
		review: model.Conflict,
		checkPR + " Not for style; use pr-review.":            model.Near,
		"Confirm that the licence agreement has been signed.": "",
	} {
		if score, level := a.Rescore(withEdits(second, func(it *model.Item) { it.Description = description }), first); level != want {
			t.Errorf("%q: got %v %q, want %q", description, score, level, want)
		}
	}
}

func TestRivals(t *testing.T) {
	a := analyze(
		withEdits(skill("r/p/release-notes", notes, steps), manual),
		skill("s/p/tag", "Tag a release and push it."),
		skill("r/p/pr-review", review),
		withEdits(skill("r/p/old-notes", notes), func(it *model.Item) { it.Status = model.Ignored }))
	draft := &model.Item{Description: "Generate release notes from recent commits"}
	got := a.Rivals(draft, 5)
	if !slices.Equal(ids(got), []string{"r/p/release-notes", "s/p/tag"}) ||
		got[0].Level != model.Conflict || got[1].Level == model.Conflict {
		t.Errorf("got %+v", got)
	}
	if got := a.Rivals(draft, 1); len(got) != 1 {
		t.Errorf("got %+v for a limit of 1", got)
	}
	for _, description := range []string{"", "the", "Use this skill to water plants"} {
		if got := a.Rivals(&model.Item{Description: description}, 5); len(got) != 0 {
			t.Errorf("%q: got %+v", description, got)
		}
	}
}

// responding lists the items that get a score for a request, by id.
func responding(a *Analysis, request string, items []*model.Item) (found []string) {
	for i, score := range a.Respond(request, text.Lexicon{}, items, DefaultRequestParameters()) {
		if score > 0 {
			found = append(found, items[i].ID)
		}
	}
	slices.Sort(found)
	return found
}

func TestRespond(t *testing.T) {
	items := []*model.Item{
		skill("r/p/time-skill", "Tell the current time when the user asks what time it is."),
		define(model.Agent, "r/p/time-agent", "Use this agent when the user asks for the current time."),
		skill("r/p/notes", notes+" Not for telling the time.", "time time time"),
		skill("r/p/shencha", "审查代码变更，发现缺陷"),
	}
	a := analyze(items...)
	for request, want := range map[string][]string{
		"what time is it?":                  {"r/p/time-agent", "r/p/time-skill"},
		"please help me with release notes": {"r/p/notes"},
		"帮我审查一下代码":                          {"r/p/shencha"},
		"I need to use the printer":         nil,
		"":                                  nil,
	} {
		if got := responding(a, request, items); !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, want %q", request, got, want)
		}
	}
}

func TestRespondReadsAbbreviationsBothWays(t *testing.T) {
	items := []*model.Item{
		skill("r/p/a", "Describe a pull request."), skill("r/p/b", "Merge a PR."), skill("r/p/c", "Describe a photo."),
	}
	a := analyze(items...)
	for request, want := range map[string][]string{
		"my PRs":            {"r/p/a", "r/p/b"},
		"the pull requests": {"r/p/a", "r/p/b"},
	} {
		if got := responding(a, request, items); !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, want %q", request, got, want)
		}
	}
}
