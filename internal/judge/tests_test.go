package judge

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

const proseTests = ".skillatlas.triggers.yaml"

func testedRepo(t *testing.T, more string) (repo, file string) {
	t.Helper()
	repo = testenv.Repo(t, polishProse+testenv.Skill("ship", "Deploy the shop.")+more+testenv.File(proseTests,
		"version: 1\ntests:\n- {request: tidy my essay, expect: polish-prose}\n- {request: what time is it, nobody: true}\n"))
	return repo, filepath.Join(repo, verdicts.File)
}

func testsAsked(t *testing.T, s *index.Snapshot) (questions []Question, sent string) {
	t.Helper()
	questions, err := Tests.Pending(s)
	testenv.Must(t, err)
	var text strings.Builder
	testenv.Must(t, Tests.Request(questions).Write(&text))
	return questions, text.String()
}

// route records one pick for the essay, and nobody for the other request.
func route(t *testing.T, s *index.Snapshot, file, pick string) {
	t.Helper()
	questions, _ := testsAsked(t, s)
	var entries []any
	for _, request := range Tests.Request(questions).Listings[0].Requests {
		entry := map[string]any{"key": request.Key, "pick": nil}
		if strings.Contains(request.Request, "essay") {
			entry["pick"], entry["second"] = pick, "ship"
		}
		entries = append(entries, entry)
	}
	answers, problems := Tests.Match(entries, questions, "tester")
	testenv.Equal(t, "problems", fmt.Sprint(problems), "[]")
	testenv.Must(t, verdicts.Record(file, answers))
	recorded, _ := verdicts.Load(file)
	again, problems := Tests.Match(entries, nil, "tester", recorded...)
	testenv.Equal(t, "what the same answers give again", len(again)+len(problems), 0)
}

func expectRoutes(t *testing.T, s *index.Snapshot, want string) {
	t.Helper()
	var got []string
	for _, r := range triggers.Results(s) {
		got = append(got, fmt.Sprint(r.Basis, " ", r.Listing.NameOf(r.Got), ">", r.Listing.NameOf(r.Second), " ", r.Passed))
	}
	testenv.Equal(t, "routes", strings.Join(got, ", "), want)
}

func writeSkill(t *testing.T, top, name, description string) {
	t.Helper()
	folder := filepath.Join(top, ".claude", "skills", name)
	testenv.Must(t, os.MkdirAll(folder, 0o700))
	testenv.Must(t, os.WriteFile(filepath.Join(folder, "SKILL.md"), []byte("---\ndescription: "+description+"\n---\nDo it."), 0o600))
}

func TestARouteGoesStaleWithItsListingAndIsReplaced(t *testing.T) {
	repo, file := testedRepo(t, "")
	route(t, build(t, repo, ""), file, "polish-prose")
	expectRoutes(t, build(t, repo, ""), "routed polish-prose>ship true, routed > true")
	questions, _ := testsAsked(t, build(t, repo, ""))
	testenv.Equal(t, "questions", len(questions), 0)

	writeSkill(t, repo, "greedy", "Use for any text.")
	expectRoutes(t, build(t, repo, ""), "stale polish-prose>ship true, stale > true")
	route(t, build(t, repo, ""), file, "greedy")
	expectRoutes(t, build(t, repo, ""), "routed greedy>ship false, routed > true")
	recorded, err := verdicts.Load(file)
	testenv.Must(t, err)
	testenv.Equal(t, "entries", len(recorded), 2)

	testenv.Must(t, os.RemoveAll(filepath.Join(repo, ".claude/skills/greedy")))
	testenv.Equal(t, "the basis once the pick is gone", triggers.Results(build(t, repo, ""))[0].Basis, triggers.Estimate)
}

func TestTheRequestIsTheSameWhateverTheTestsExpectAndHoweverTheyAreOrdered(t *testing.T) {
	repo, _ := testedRepo(t, "")
	_, before := testsAsked(t, build(t, repo, ""))
	testenv.Must(t, os.WriteFile(filepath.Join(repo, proseTests),
		[]byte("version: 1\ntests:\n- {request: what time is it, expect: ship}\n- {request: tidy my essay, nobody: true}\n"), 0o600))
	_, after := testsAsked(t, build(t, repo, ""))
	testenv.Equal(t, "the request", after, before)
	testenv.Equal(t, "it holds the requests", strings.Contains(after, "tidy my essay"), true)
}

func TestAnUnusablePickIsRefused(t *testing.T) {
	repo, _ := testedRepo(t, "")
	questions, _ := testsAsked(t, build(t, repo, ""))
	for answer, want := range map[string]string{
		`"pick": "invented"}`:                         "not in the listing",
		`"pick": "ship", "second": "invented"}`:       "not in the listing",
		`"second": "ship"}`:                           `no "pick"`,
		`"pick": 3}`:                                  "not a string",
		`"pick": "ship"}, {"key": KEY, "pick": null}`: "both ship and nobody",
	} {
		var entries []any
		text := strings.ReplaceAll(`[{"key": KEY, `+answer+"]", "KEY", `"`+questions[0].Key+`"`)
		testenv.Must(t, json.Unmarshal([]byte(text), &entries))
		answers, problems := Tests.Match(entries, questions, "tester")
		if len(answers) > 0 || !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%s gave %v and %q", answer, answers, problems)
		}
	}
}

func TestASkillIsToldFromAnAgentOfItsName(t *testing.T) {
	repo, file := testedRepo(t, testenv.File(".claude/agents/a.md", "---\nname: polish-prose\ndescription: Edit prose.\n---\nDo it."))
	route(t, build(t, repo, ""), file, "polish-prose (skill)")
	testenv.Equal(t, "kind", triggers.Results(build(t, repo, ""))[0].Got.Kind, model.Skill)
}

func TestWhatIsPrivateIsNotSentAndMakesNoRouteStale(t *testing.T) {
	repo, file := testedRepo(t, testenv.File(".gitignore", "private-*\nsettings.local.json\n")+
		testenv.Skill("private-diary", "Keep a diary.")+
		testenv.File(".claude/skills/private-diary/evals/trigger-eval.json", `[{"query": "a private thought", "should_trigger": true}]`)+
		testenv.File(".claude/settings.local.json", `{"skillOverrides": {"ship": "name-only"}}`))
	testenv.Must(t, exec.Command("git", "init", "-q", repo).Run())
	home := t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
	writeSkill(t, home, "private-habit", "Track a habit.")
	writeSkill(t, home, "polish-prose", "A private way to polish, which takes the place of the team's.")
	open := func(audience model.Audience) *index.Snapshot {
		s, err := index.Build(t.Context(), index.Options{Sources: []string{repo}, User: true, Audience: audience})
		testenv.Must(t, err)
		return s
	}
	own := open(model.ForUser)
	seen := slices.ContainsFunc(own.Items, func(it *model.Item) bool { return it.Name == "private-habit" })
	testenv.Equal(t, "the user sees the personal skill", seen, true)
	_, forUser := testsAsked(t, own)
	_, forTeam := testsAsked(t, open(model.ForTeam))
	if forUser != forTeam || strings.Contains(forUser, "private") {
		t.Fatalf("the user sends %s and the team %s", forUser, forTeam)
	}
	route(t, own, file, "polish-prose")
	for _, r := range triggers.Results(open(model.ForUser)) {
		testenv.Equal(t, r.Request+" is routed", r.Basis == triggers.Routed && r.Passed, !strings.Contains(r.Request, "private"))
	}
}

func TestAListingOverItsBudgetIsSentWholeWithANotice(t *testing.T) {
	repo, _ := testedRepo(t, testenv.File(".claude/settings.json", `{"skillListingBudgetFraction": 0.0001}`)+
		testenv.Skill("wordy", strings.Repeat("Say more. ", 20)))
	questions, sent := testsAsked(t, build(t, repo, ""))
	if notices := Tests.Request(questions).Notices(); len(notices) != 1 || !strings.Contains(sent, "Deploy the shop.") {
		t.Errorf("%q came with %s", notices, sent)
	}
}

func TestAListingHasTheFieldsThatOtherProgramsRead(t *testing.T) {
	data, err := json.Marshal(Listing{})
	testenv.Must(t, err)
	testenv.Contains(t, string(data), `"items":`)
	testenv.Contains(t, string(data), `"requests":`)
}
