package index

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

const reviewsChanges = "Review a pull request for bugs, style problems and missing tests."

func TestWhatIsSetAside(t *testing.T) {
	want := map[string]string{
		"tests/fixtures/app/.claude/skills/a/SKILL.md": "It is a test fixture, in tests/fixtures.",
		"tests/shop/.claude/commands/b.md":             "It is a test fixture, in tests.",
		"cli/testdata/c/SKILL.md":                      "It is a test fixture, in cli/testdata.",
		"skills/lint/__fixtures__/d/SKILL.md":          "It is a test fixture, in skills/lint/__fixtures__.",
		"templates/.claude/skills/e/SKILL.md":          "It is a template, in templates.",
		".claude/skills/test/SKILL.md":                 "",
		".claude/skills/templates/SKILL.md":            "",
		".claude/commands/fixtures/load.md":            "",
		"skills/fixtures/SKILL.md":                     "",
		"plugins/test/skills/f/SKILL.md":               "",
		"tests/.claude/skills/g/SKILL.md":              "",
		"tests/e2e/.claude/skills/h/SKILL.md":          "",
		"tests/api/CLAUDE.md":                          "",
		"testdata/linked/SKILL.md":                     "",
		"templates/kit/skills/i/SKILL.md":              "",
	}
	archive := fileAt(".claude/skills/linked -> ../../testdata/linked", "") + fileAt(".claude-plugin/marketplace.json",
		`{"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": "./templates/kit"}]}`)
	for path := range want {
		archive += definitionAt(path, "Does a job.")
	}
	for _, item := range snapshotOf(t, archive).Items {
		equal(t, item.Path, item.Aside, want[item.Path])
		delete(want, item.Path)
	}
	equal(t, "not listed", fmt.Sprint(want), "map[]")
}

func TestTemplatesThatAreTheProductAreNotSetAside(t *testing.T) {
	s := snapshotOf(t, skillFile("release", "Publish a release.")+
		definitionAt("templates/go/.claude/skills/vet/SKILL.md", "Vet Go code.")+
		definitionAt("templates/js/.claude/skills/lint/SKILL.md", "Lint scripts."))
	equal(t, "reasons", strings.Trim(listOf(s.Items, func(item *model.Item) string { return item.Aside }), ", "), "")
}

func TestAFixtureMakesNoNoise(t *testing.T) {
	noisy := func(dir string) *Snapshot {
		return snapshotOf(t, skillFile("pr-review", reviewsChanges)+
			definitionAt(dir+"/a/.claude/skills/review/SKILL.md", "Review the pull request and report bugs and missing tests.")+
			fileAt(dir+"/b/.claude/settings.json", `{"hooks": `))
	}
	for dir, want := range map[string]string{"services": "1 1 0 review", "tests/fixtures": "0 0 1 pr-review"} {
		s := noisy(dir)
		errors := s.ListFindings(FindingFilter{Severity: model.Error})
		results, err := s.Search(model.Query{Text: "review"})
		must(t, err)
		equal(t, "hits", results.Total, 2)
		equal(t, dir, fmt.Sprint(len(s.Overlaps), errors.Total, errors.Silenced, " ", results.Hits[0].Name), want)
	}
}

func TestEntriesAboutAFixtureAreNotStale(t *testing.T) {
	const path = "testdata/review/SKILL.md"
	s := snapshotOf(t, skillFile("pr-review", reviewsChanges)+definitionAt(path, reviewsChanges+" #draft")+fileAt(".skillatlas.yaml",
		"version: 1\nsilence:\n  - {rule: cut-by-hash, reason: Known.}\n"+
			"dismiss:\n  - {a: .claude/skills/pr-review, b: "+path+", reason: A fixture.}"))
	equal(t, "findings", listOf(s.Findings, func(f model.Finding) string { return f.Rule + " " + f.Silenced }), "cut-by-hash Known.")
}

func TestOneCauseIsOneFinding(t *testing.T) {
	archive := fileAt(".claude/agents/lone.md -> gone.md", "") +
		fileAt(".skillatlas.yaml", "version: 1\nsilence:\n  - {rule: dangling-symlink, path: job-0, reason: Known.}")
	for n := range 5 {
		archive += fileAt(fmt.Sprintf(".claude/skills/job-%d/SKILL.md -> ../../../old/%d.md", n, n), "")
	}
	s := snapshotOf(t, archive)
	list := s.ListFindings(FindingFilter{})
	equal(t, "findings", listOf(list.Findings, func(f model.Finding) string { return fmt.Sprint(f.Path, " ", f.More) }),
		".claude/agents/lone.md 0, .claude/skills/job-1/SKILL.md 3")
	equal(t, "silenced", list.Silenced, 1)
	equal(t, "of the cause", s.ListFindings(FindingFilter{Cause: list.Findings[1].Cause}).Total, 4)
}

func TestAnAgentLinkedAsASkillStaysAnAgent(t *testing.T) {
	s := snapshotOf(t, definitionAt("agents/critic.md", reviewsChanges, "name: critic", "tools: Read", "Be strict.")+
		fileAt(".gemini/skills/critic/SKILL.md -> ../../../agents/critic.md", ""))
	equal(t, "items", listOf(s.Items, func(item *model.Item) string { return string(item.Kind) + " " + item.Path }), "agent agents/critic.md")
}

func TestAnUnenforcedNeverIsSilencedFromTheStart(t *testing.T) {
	list := snapshotOf(t, skillFile("commit", "Commit the changes.", "Never use `git add -A`.")).
		ListFindings(FindingFilter{Rule: "unenforced-never"})
	equal(t, "shown and silenced", fmt.Sprint(list.Total, list.Silenced), "0 1")
}
