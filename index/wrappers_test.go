package index

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

const reviewsPR = "Reviews a pull request for bugs, missing tests and unclear code. Use before merging."

var (
	reviewSkill   = skillFile("pr-review", reviewsPR, "Read the diff.\nList the bugs.\nName the missing tests.")
	reviewCommand = commandFile("review-pr", reviewsPR, "Invoke the `pr-review` skill with $ARGUMENTS.")
	reviewAgent   = agentFile("pr-reviewer", reviewsPR, "skills: [pr-review]", "Follow your skill.")
)

func TestWrappers(t *testing.T) {
	ownWork := strings.Repeat("\nGrade the pull request for bugs and tests.", 60)
	plainAgent := agentFile("pr-reviewer", reviewsPR, "Check out the branch.\nGrade it.")
	var steps, stepFiles string
	for i, job := range []string{"bake-bread", "water-plants", "paint-fences", "tune-pianos"} {
		steps += fmt.Sprintf("%d. Invoke the `%s` skill.\n", i+1, job)
		stepFiles += skillFile(job, job, job)
	}
	for _, c := range []struct{ name, files, want string }{
		{"a command invokes its skill", reviewSkill + reviewCommand, "review-pr > pr-review"},
		{"an agent preloads its skill", reviewSkill + reviewAgent, "pr-reviewer > pr-review"},
		{"a skill names its agent", plainAgent + skillFile("pr-review", reviewsPR, "agent: pr-reviewer", "Read the diff."),
			"pr-review > pr-reviewer"},
		{"an agent prints its skill", reviewSkill + agentFile("pr-reviewer", reviewsPR, "```sh\ncat .claude/skills/pr-review/SKILL.md\n```"),
			"pr-reviewer > pr-review"},
		{"a thin skill fronts a skill", reviewSkill + skillFile("review-pr", reviewsPR+" Quick.", "Invoke the `pr-review` skill."),
			"review-pr > pr-review"},
		{"a front of a front", reviewSkill + reviewAgent + commandFile("review-pr", reviewsPR, "Launch the `pr-reviewer` agent."),
			"pr-reviewer > pr-review, review-pr > pr-review, review-pr > pr-reviewer"},
		{"two fronts still compete", reviewSkill + reviewAgent + reviewCommand, "conflict, pr-reviewer > pr-review, review-pr > pr-review"},
		{"a copy that only names what its original calls", reviewSkill + reviewCommand +
			definitionAt("app/.claude/commands/review-pr.md", reviewsPR, "Skill: `pr-review`, with $ARGUMENTS."), "review-pr > pr-review"},
		{"see also", reviewSkill + agentFile("pr-reviewer", reviewsPR, "Grade it.\n\n## Related\n- `pr-review`"), "conflict"},
		{"one step among many", reviewSkill + stepFiles + commandFile("review-pr", reviewsPR, steps+"5. Invoke the `pr-review` skill."),
			"conflict"},
		{"the first step among many", reviewSkill + stepFiles + commandFile("review-pr", reviewsPR, "0. Invoke the `pr-review` skill.\n"+steps),
			"conflict"},
		{"a handoff ahead of the steps", reviewSkill + stepFiles +
			commandFile("review-pr", reviewsPR, "Invoke the `pr-review` skill.\n\n"+steps), "review-pr > pr-review"},
		{"a skill that does the job, then calls its twin", reviewSkill +
			skillFile("review-pr", reviewsPR+" Deep.", ownWork+"\n\nInvoke the `pr-review` skill."), "conflict"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := snapshotOf(t, c.files)
			var got []string
			for _, o := range s.Overlaps {
				if o.Relation != model.Wrapper {
					got = append(got, string(o.Level))
					continue
				}
				equal(t, "level", o.Level, model.Near)
				core := map[string]string{o.A: o.B, o.B: o.A}[o.Front]
				got = append(got, s.Item(o.Front).Name+" > "+s.Item(core).Name)
			}
			slices.Sort(got)
			equal(t, "overlaps", strings.Join(slices.Compact(got), ", "), c.want)
		})
	}
}

func TestWrappersHaveTheirOwnList(t *testing.T) {
	s := snapshotOf(t, reviewSkill+reviewCommand+timeSkill+timeAgent)
	rivals, wrappers := s.ListOverlaps(OverlapFilter{}), s.ListOverlaps(OverlapFilter{Relation: model.Wrapper})
	for _, list := range []model.ClusterList{rivals, wrappers} {
		equal(t, "counts", fmt.Sprint(list.Total, ", ", countsOf(list.Levels), ", ", list.Wrappers), "1, conflict 1, 1")
	}
	equal(t, "the rivals' relation", rivals.Clusters[0].Worst.Relation, "")
	pair := wrappers.Clusters[0].Worst
	contains(t, pair.Handoff.Sentence, "Invoke the `pr-review` skill")
	contains(t, pair.Advice[0].Text, "`review-pr` waits for its slash")
	detail, err := s.Detail(idOf(t, s, "pr-review"))
	must(t, err)
	equal(t, "its front", detail.Rivals[0].Front, idOf(t, s, "review-pr"))
}

func TestEachWrapperIsListedByItself(t *testing.T) {
	list := snapshotOf(t, reviewSkill+reviewCommand+reviewAgent).ListOverlaps(OverlapFilter{Relation: model.Wrapper})
	equal(t, "listed and counted", fmt.Sprint(len(list.Clusters), list.Wrappers), "2 2")
}

func TestAPreloadedSkillIsNeverToBeManual(t *testing.T) {
	pair := snapshotOf(t, reviewSkill+reviewAgent).ListOverlaps(OverlapFilter{Relation: model.Wrapper}).Clusters[0].Worst
	equal(t, "advice", listOf(pair.Advice, func(a model.Advice) string { return a.Action }), "Shorten one description, Leave them")
}

func TestAWrapperStaysOneUnderAnotherDescription(t *testing.T) {
	s := snapshotOf(t, reviewSkill+reviewCommand)
	trial, err := s.TryPair(idOf(t, s, "pr-review"), idOf(t, s, "review-pr"), new(reviewsPR+" Be brief."), nil)
	must(t, err)
	equal(t, "verdict", fmt.Sprint(trial.Pair.Level, " ", trial.Pair.Relation), "near wrapper")
}
