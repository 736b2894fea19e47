package rivals_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/rivals"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

const reviewsPR = "Reviews a pull request for bugs, missing tests and unclear code. Use before merging."

var (
	reviewSkill   = testenv.Skill("pr-review", reviewsPR, "Read the diff.\nList the bugs.\nName the missing tests.")
	reviewCommand = testenv.Command("review-pr", reviewsPR, "Invoke the `pr-review` skill with $ARGUMENTS.")
	reviewAgent   = testenv.Agent("pr-reviewer", reviewsPR, "skills: [pr-review]", "Follow your skill.")
)

func TestWrappers(t *testing.T) {
	ownWork := strings.Repeat("\nGrade the pull request for bugs and tests.", 60)
	plainAgent := testenv.Agent("pr-reviewer", reviewsPR, "Check out the branch.\nGrade it.")
	var steps, stepFiles string
	for i, job := range []string{"bake-bread", "water-plants", "paint-fences", "tune-pianos"} {
		steps += fmt.Sprintf("%d. Invoke the `%s` skill.\n", i+1, job)
		stepFiles += testenv.Skill(job, job, job)
	}
	for _, c := range []struct{ name, files, want string }{
		{"a command invokes its skill", reviewSkill + reviewCommand, "review-pr > pr-review"},
		{"an agent preloads its skill", reviewSkill + reviewAgent, "pr-reviewer > pr-review"},
		{"a skill names its agent", plainAgent + testenv.Skill("pr-review", reviewsPR, "agent: pr-reviewer", "Read the diff."),
			"pr-review > pr-reviewer"},
		{"an agent prints its skill", reviewSkill + testenv.Agent("pr-reviewer", reviewsPR, "```sh\ncat .claude/skills/pr-review/SKILL.md\n```"),
			"pr-reviewer > pr-review"},
		{"a thin skill fronts a skill", reviewSkill + testenv.Skill("review-pr", reviewsPR+" Quick.", "Invoke the `pr-review` skill."),
			"review-pr > pr-review"},
		{"a front of a front", reviewSkill + reviewAgent + testenv.Command("review-pr", reviewsPR, "Launch the `pr-reviewer` agent."),
			"pr-reviewer > pr-review, review-pr > pr-review, review-pr > pr-reviewer"},
		{"two fronts still compete", reviewSkill + reviewAgent + reviewCommand, "conflict, pr-reviewer > pr-review, review-pr > pr-review"},
		{"a copy that only names what its original calls", reviewSkill + reviewCommand +
			testenv.Definition("app/.claude/commands/review-pr.md", reviewsPR, "Skill: `pr-review`, with $ARGUMENTS."), "review-pr > pr-review"},
		{"a command runs its skill's script", reviewSkill + "-- .claude/skills/pr-review/scripts/diff.py --\n" +
			testenv.Command("review-pr", reviewsPR, "Run `.claude/skills/pr-review/scripts/diff.py`."), "review-pr > pr-review"},
		{"a command follows the skill beside it", "-- kit/.claude-plugin/plugin.json --\n{\"name\": \"kit\"}\n" +
			testenv.Definition("kit/skills/pr-review/SKILL.md", reviewsPR, "Read the diff.") +
			testenv.Definition("kit/commands/review-pr.md", reviewsPR, "Follow the SKILL.md of this plugin."), "kit:review-pr > kit:pr-review"},
		{"a short orchestration", reviewSkill + stepFiles + testenv.Command("review-pr", reviewsPR,
			"## Step 1\nInvoke the `pr-review` skill.\n## Step 2\n"+strings.Replace(steps, "\n", "\n## Step 3\n", 1)), "call"},
		{"see also", reviewSkill + testenv.Agent("pr-reviewer", reviewsPR, "Grade it.\n\n## Related\n- `pr-review`"), "conflict"},
		{"a command that does the job and cites its skill", reviewSkill + testenv.Command("review-pr", reviewsPR,
			"See the **pr-review** skill for background on what to look for.\n"+ownWork), "conflict"},
		{"one step among many", reviewSkill + stepFiles + testenv.Command("review-pr", reviewsPR, steps+"5. Invoke the `pr-review` skill."),
			"call"},
		{"the first step among many", reviewSkill + stepFiles + testenv.Command("review-pr", reviewsPR, "0. Invoke the `pr-review` skill.\n"+steps),
			"call"},
		{"a handoff ahead of the steps", reviewSkill + stepFiles +
			testenv.Command("review-pr", reviewsPR, "Invoke the `pr-review` skill.\n\n"+steps), "review-pr > pr-review"},
		{"a skill that does the job, then calls its twin", reviewSkill +
			testenv.Skill("review-pr", reviewsPR+" Deep.", ownWork+"\n\nInvoke the `pr-review` skill."), "conflict"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := indextest.Snapshot(t, c.files)
			var got []string
			for _, o := range s.Overlaps {
				if o.Relation != model.Wrapper {
					got = append(got, cmp.Or(string(o.Relation), string(o.Level)))
					continue
				}
				testenv.Equal(t, "level", o.Level, model.Near)
				core := map[string]string{o.A: o.B, o.B: o.A}[o.Front]
				got = append(got, s.Item(o.Front).Name+" > "+s.Item(core).Name)
			}
			slices.Sort(got)
			testenv.Equal(t, "overlaps", strings.Join(slices.Compact(got), ", "), c.want)
		})
	}
}

func TestWrappersHaveTheirOwnList(t *testing.T) {
	s := indextest.Snapshot(t, reviewSkill+reviewCommand+testenv.TimeSkill+testenv.TimeAgent)
	listed, wrappers := rivals.List(s, rivals.Query{}), rivals.List(s, rivals.Query{Relation: model.Wrapper})
	for _, list := range []rivals.ClusterList{listed, wrappers} {
		testenv.Equal(t, "counts", fmt.Sprint(list.Total, ", ", indextest.Counts(list.Levels), ", ", list.Wrappers), "1, conflict 1, 1")
	}
	testenv.Equal(t, "the rivals' relation", listed.Clusters[0].Worst.Relation, "")
	pair := wrappers.Clusters[0].Worst
	testenv.Contains(t, pair.Handoff.Sentence, "Invoke the `pr-review` skill")
	testenv.Contains(t, pair.Advice[0].Text, "`review-pr` runs only when someone")
	detail, err := detail.Of(s, indextest.ID(t, s, "pr-review"))
	testenv.Must(t, err)
	testenv.Equal(t, "its front", detail.Rivals[0].Front, indextest.ID(t, s, "review-pr"))
}

func TestAStepIsNotListedAsARival(t *testing.T) {
	s := indextest.Snapshot(t, reviewSkill+testenv.Skill("bake-bread", "Bake.", "Bake.")+testenv.Skill("tune-pianos", "Tune.", "Tune.")+
		testenv.Command("review-pr", reviewsPR, "1. Invoke `pr-review`.\n2. Invoke `bake-bread`.\n3. Invoke `tune-pianos`."))
	list := rivals.List(s, rivals.Query{})
	testenv.Equal(t, "overlaps, rivals, wrappers", fmt.Sprint(len(s.Overlaps), list.Pairs, list.Wrappers), "1 0 0")
}

func TestEachWrapperIsListedByItself(t *testing.T) {
	list := rivals.List(indextest.Snapshot(t, reviewSkill+reviewCommand+reviewAgent), rivals.Query{Relation: model.Wrapper})
	testenv.Equal(t, "listed and counted", fmt.Sprint(len(list.Clusters), list.Wrappers), "2 2")
}

func TestAPreloadedSkillIsNeverToBeManual(t *testing.T) {
	pair := rivals.List(indextest.Snapshot(t, reviewSkill+reviewAgent), rivals.Query{Relation: model.Wrapper}).Clusters[0].Worst
	testenv.Equal(t, "advice", testenv.ListOf(pair.Advice, func(a rivals.Advice) string { return a.Action }), "Shorten one description, Leave them")
}

func TestAWrapperStaysOneUnderAnotherDescription(t *testing.T) {
	s := indextest.Snapshot(t, reviewSkill+reviewCommand)
	trial, err := rivals.TryPair(s, indextest.ID(t, s, "pr-review"), indextest.ID(t, s, "review-pr"), rivals.Wording{Description: new(reviewsPR + " Be brief.")}, rivals.Wording{Description: nil})
	testenv.Must(t, err)
	testenv.Equal(t, "verdict", fmt.Sprint(trial.Pair.Level, " ", trial.Pair.Relation), "near wrapper")
}
