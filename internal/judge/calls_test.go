package judge

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const (
	order = "Use the `polish-prose` skill on the draft."
	doubt = "Polish: `polish-prose`"
)

var polishProse = testenv.Skill("polish-prose", "Polish a draft.")

func publish(body string) string {
	return testenv.File(".claude/commands/publish.md", "---\ndescription: Publish a post.\n---\n## Steps\n"+body)
}

func build(t *testing.T, repo, named string) *index.Snapshot {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: []string{repo}, Verdicts: named})
	testenv.Must(t, err)
	return s
}

func callsAsked(t *testing.T, s *index.Snapshot) []Question {
	t.Helper()
	questions, err := Calls.Pending(s)
	testenv.Must(t, err)
	return questions
}

// settle gives one verdict on the only question of a repository.
func settle(t *testing.T, questions []Question, file, verdict string) {
	t.Helper()
	if len(questions) != 1 {
		t.Fatalf("the questions are %v", questions)
	}
	entries, err := Read(strings.NewReader(fmt.Sprintf(`{"calls": [{"key": %q, "verdict": %q}]}`, questions[0].Key, verdict)))
	testenv.Must(t, err)
	answers, problems := Calls.Match(entries, questions, "tester")
	testenv.Equal(t, "problems", len(problems), 0)
	testenv.Must(t, verdicts.Record(file, answers))
}

func edgesOf(s *index.Snapshot) string {
	return testenv.ListOf(s.Edges, func(e model.Edge) string { return fmt.Sprint(e.Type, " ", e.State, " ", e.Basis, " ", e.Doubtful) })
}

func TestAVerdictSetsTheEdgeFromEitherFile(t *testing.T) {
	manual := testenv.File(".claude/skills/polish-prose/SKILL.md", "---\ndescription: Polish.\ndisable-model-invocation: true\n---\nDo it.")
	for _, c := range []struct{ repo, verdict, edge, finding string }{
		{publish("1. "+order) + polishProse, "mention", "mention resolved verdict false", ""},
		{publish("1. "+order) + polishProse, "call", "invoke resolved verdict false", ""},
		{publish("1. "+doubt) + polishProse, "call", "invoke resolved verdict false", ""},
		{publish("1. "+doubt) + polishProse, "mention", "mention resolved verdict false", ""},
		{publish("1. Invoke the `polish-prose` skill.") + manual, "call", "invoke blocked verdict false", "blocked-call warning"},
		{publish("1. Invoke the `polish-prose` skill.") + manual, "mention", "mention resolved verdict false", ""},
		{publish("1. Launch the `fact-checker` agent."), "mention", "", ""},
	} {
		for _, own := range []bool{true, false} {
			repo, named := testenv.Repo(t, c.repo), filepath.Join(t.TempDir(), "v.yaml")
			file := named
			if own {
				file, named = filepath.Join(repo, verdicts.File), ""
			}
			settle(t, callsAsked(t, build(t, repo, "")), file, c.verdict)
			s := build(t, repo, named)
			findings := testenv.ListOf(s.Findings, func(f model.Finding) string { return fmt.Sprint(f.Rule, " ", f.Severity) })
			if edgesOf(s) != c.edge || findings != c.finding || len(callsAsked(t, s)) > 0 {
				t.Errorf("%s in %s gave %q and %q for\n%s", c.verdict, file, edgesOf(s), findings, c.repo)
			}
		}
	}
}

func TestAVerdictLastsUntilItsLinesChange(t *testing.T) {
	repo := testenv.Repo(t, publish("1. "+order)+polishProse)
	settle(t, callsAsked(t, build(t, repo, "")), filepath.Join(repo, verdicts.File), "mention")
	for body, want := range map[string]model.Basis{
		"1. Write it.\r\n2. " + order + "\r\n":                  model.ByVerdict,
		"1. Use the `polish-prose` skill twice.":                model.ByWording,
		"1. " + order + "\n2. Invoke the `polish-prose` skill.": model.ByWording,
	} {
		testenv.Must(t, disk.ExtractTxtar(repo, publish(body)))
		testenv.Equal(t, body, build(t, repo, "").Edges[0].Basis, want)
	}
}

func TestAVerdictNeverOutranksLogic(t *testing.T) {
	repo := testenv.Repo(t, publish(`Skill(skill="polish-prose")`)+polishProse)
	s := build(t, repo, "")
	edge := s.Edges[0]
	entry := verdicts.InquireCall(s.Item(edge.From), s.Item(edge.To), edge).Entry(verdicts.RuledMention, "", "tester")
	testenv.Must(t, verdicts.Record(filepath.Join(repo, verdicts.File), []verdicts.Entry{entry}))
	testenv.Equal(t, "edges", edgesOf(build(t, repo, "")), "invoke resolved logic false")
}

func TestTheNamedFileOverrulesTheRepositorysOwn(t *testing.T) {
	repo, named := testenv.Repo(t, publish("1. "+order)+polishProse), filepath.Join(t.TempDir(), "v.yaml")
	questions := callsAsked(t, build(t, repo, ""))
	settle(t, questions, filepath.Join(repo, verdicts.File), "mention")
	settle(t, questions, named, "call")
	testenv.Equal(t, "edges", edgesOf(build(t, repo, named)), "invoke resolved verdict false")
}

func TestARunningIndexFollowsTheNamedFile(t *testing.T) {
	repo, named := testenv.Repo(t, publish("1. "+order)+polishProse), filepath.Join(t.TempDir(), "v.yaml")
	live, err := index.Start(t.Context(), index.Options{Sources: []string{repo}, Verdicts: named})
	testenv.Must(t, err)
	defer func() { testenv.Must(t, live.Close()) }()
	s, err := live.Wait(t.Context())
	testenv.Must(t, err)
	waitFor := func(edges string) {
		for {
			s, _, changed := live.State()
			if edgesOf(s) == edges {
				return
			}
			select {
			case <-changed:
			case <-time.After(time.Minute):
				t.Fatalf("the edges stay %q, and do not become %q", edgesOf(s), edges)
			}
		}
	}
	settle(t, callsAsked(t, s), named, "mention")
	waitFor("mention resolved verdict false")
	testenv.Must(t, os.Remove(named))
	waitFor("invoke resolved wording false")
}

func TestAnEntryForAPersonAppliesAndTheNextRecordRaisesTheVersion(t *testing.T) {
	repo := testenv.Repo(t, publish("1. "+doubt)+polishProse)
	file, blank := filepath.Join(repo, verdicts.File), Calls.Request(callsAsked(t, build(t, repo, ""))).Calls[0].Blank()
	testenv.Must(t, os.WriteFile(file, []byte("version: 1 # Ours.\nverdicts:\n"+blank), 0o600))
	testenv.Equal(t, "edges", edgesOf(build(t, repo, "")), "invoke resolved verdict false")
	testenv.Must(t, verdicts.Record(file, nil))
	text, _ := os.ReadFile(file)
	testenv.Equal(t, "file", string(text), "version: 2 # Ours.\nverdicts:\n"+blank)
}

func TestALineComesMaskedWithItsSurroundings(t *testing.T) {
	secret := "ghp_" + strings.Repeat("aB3dE9", 6)
	body := "### Old\n## Work\n```\n# no heading\n```\nDo these in turn:\n\n1. Sign in with " + secret + ".\n2. " + order + "\n3. Stop."
	line := Calls.Request(callsAsked(t, build(t, testenv.Repo(t, publish(body)+polishProse), ""))).Calls[0].Lines[0]
	if text, _ := json.Marshal(line); strings.Contains(string(text), secret) || !strings.HasPrefix(line.Before, "1. Sign in") {
		t.Errorf("got %s", text)
	}
	got := fmt.Sprint(line.Line, line.Headings, line.Lead, line.After, line.Fenced)
	testenv.Equal(t, "line", got, "13 [## Work]Do these in turn:3. Stop.false")
}

func TestNothingPrivateIsAskedAbout(t *testing.T) {
	testenv.IsolateGit(t)
	repo := testenv.Repo(t, publish("1. "+order)+polishProse+testenv.File("CLAUDE.local.md", "1. "+order))
	testenv.Git(t, repo, "init")
	s := build(t, repo, "")
	testenv.Equal(t, "edges", len(s.Edges), 2)
	testenv.Equal(t, "questions", len(callsAsked(t, s)), 1)
	testenv.Must(t, disk.ExtractTxtar(repo, testenv.File(".gitignore", ".claude/skills/")))
	testenv.Equal(t, "questions on an ignored target", len(callsAsked(t, build(t, repo, ""))), 0)
}
