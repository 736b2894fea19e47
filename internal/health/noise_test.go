package health_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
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
	archive := testenv.File(".claude/skills/linked -> ../../testdata/linked", "") + testenv.File(".claude-plugin/marketplace.json",
		`{"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": "./templates/kit"}]}`)
	for path := range want {
		archive += testenv.Definition(path, "Does a job.")
	}
	for _, item := range indextest.Snapshot(t, archive).Items {
		testenv.Equal(t, item.Path, item.Aside, want[item.Path])
		delete(want, item.Path)
	}
	testenv.Equal(t, "not listed", fmt.Sprint(want), "map[]")
}

func TestTemplatesThatAreTheProductAreNotSetAside(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Skill("release", "Publish a release.")+
		testenv.Definition("templates/go/.claude/skills/vet/SKILL.md", "Vet Go code.")+
		testenv.Definition("templates/js/.claude/skills/lint/SKILL.md", "Lint scripts."))
	testenv.Equal(t, "reasons", strings.Trim(testenv.ListOf(s.Items, func(item *model.Item) string { return item.Aside }), ", "), "")
}

func TestAFixtureMakesNoNoise(t *testing.T) {
	noisy := func(dir string) *index.Snapshot {
		return indextest.Snapshot(t, testenv.Skill("pr-review", reviewsChanges)+
			testenv.Definition(dir+"/a/.claude/skills/review/SKILL.md", "Review the pull request and report bugs and missing tests.")+
			testenv.File(dir+"/b/.claude/settings.json", `{"hooks": `))
	}
	for dir, want := range map[string]string{"services": "1 1 0 review", "tests/fixtures": "0 0 1 pr-review"} {
		s := noisy(dir)
		errors := health.Findings(s, health.FindingsQuery{Severity: model.Error})
		results, err := s.Search(context.Background(), index.SearchQuery{Text: "review"})
		testenv.Must(t, err)
		testenv.Equal(t, "hits", results.Total, 2)
		testenv.Equal(t, dir, fmt.Sprint(len(s.Overlaps), errors.Total, errors.Silenced, " ", results.Hits[0].Name), want)
	}
}

func TestEntriesAboutAFixtureAreNotStale(t *testing.T) {
	const path = "testdata/review/SKILL.md"
	s := indextest.Snapshot(t, testenv.Skill("pr-review", reviewsChanges)+testenv.Definition(path, reviewsChanges+" #draft")+testenv.File(".skillatlas.yaml",
		"version: 1\nsilence:\n  - {rule: cut-by-hash, reason: Known.}\n"+
			"dismiss:\n  - {a: .claude/skills/pr-review, b: "+path+", reason: A fixture.}"))
	testenv.Equal(t, "findings", testenv.ListOf(s.Findings, func(f model.Finding) string { return f.Rule + " " + f.Silenced }), "cut-by-hash Known.")
}

func TestOneCauseIsOneFinding(t *testing.T) {
	archive := testenv.File(".claude/agents/lone.md -> gone.md", "") +
		testenv.File(".skillatlas.yaml", "version: 1\nsilence:\n  - {rule: dangling-symlink, path: job-0, reason: Known.}")
	for n := range 5 {
		archive += testenv.File(fmt.Sprintf(".claude/skills/job-%d/SKILL.md -> ../../../old/%d.md", n, n), "")
	}
	s := indextest.Snapshot(t, archive)
	list := health.Findings(s, health.FindingsQuery{})
	testenv.Equal(t, "findings", testenv.ListOf(list.Findings, func(f model.Finding) string { return fmt.Sprint(f.Path, " ", f.More) }),
		".claude/agents/lone.md 0, .claude/skills/job-1/SKILL.md 3")
	testenv.Equal(t, "silenced", list.Silenced, 1)
	testenv.Equal(t, "of the cause", health.Findings(s, health.FindingsQuery{Cause: list.Findings[1].Cause}).Total, 4)
}

func TestAnAgentLinkedAsASkillStaysAnAgent(t *testing.T) {
	s := indextest.Snapshot(t, testenv.Definition("agents/critic.md", reviewsChanges, "name: critic", "tools: Read", "Be strict.")+
		testenv.File(".gemini/skills/critic/SKILL.md -> ../../../agents/critic.md", ""))
	testenv.Equal(t, "items", testenv.ListOf(s.Items, func(item *model.Item) string { return string(item.Kind) + " " + item.Path }), "agent agents/critic.md")
}

func TestAnUnenforcedNeverIsSilencedFromTheStart(t *testing.T) {
	list := health.Findings(indextest.Snapshot(t, testenv.Skill("commit", "Commit the changes.", "Never use `git add -A`.")), health.FindingsQuery{Rule: "unenforced-never"})
	testenv.Equal(t, "shown and silenced", fmt.Sprint(list.Total, list.Silenced), "0 1")
}
