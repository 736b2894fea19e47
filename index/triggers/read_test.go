package triggers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

const evals = ".claude/skills/notes/evals/"

var (
	file    = testenv.File
	project = testenv.Skill("notes", "Write release notes.") + testenv.Agent("critic", "Reviews a design.") +
		testenv.Definition("services/api/.claude/skills/ship/SKILL.md", "Deploy the API.")
	plugin = file("kit/.claude-plugin/plugin.json", `{"name": "kit"}`) + testenv.Definition("kit/skills/tidy/SKILL.md", "Tidy code.") +
		testenv.Definition("kit/skills/scan/SKILL.md", "Scan code.")
)

func describe(s *index.Snapshot) string {
	var lines []string
	names := func(ids []string) (all []string) {
		for _, id := range ids {
			all = append(all, s.Item(id).Name)
		}
		return all
	}
	for _, test := range s.Tests {
		lines = append(lines, fmt.Sprintf("%d %s +%v -%v in %s", test.Line, test.Request, names(test.ExpectIDs), names(test.RejectIDs),
			s.Context(test.Context).Name))
	}
	for _, unread := range s.UnreadTests {
		lines = append(lines, "unread "+filepath.Base(unread.Path))
	}
	for _, f := range s.Findings {
		if strings.Contains(f.Rule, "test") {
			lines = append(lines, fmt.Sprint(f.Rule, " ", f.Line))
		}
	}
	return strings.Join(lines, "; ")
}

func TestVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/version-1.yaml")
	testenv.Must(t, err)
	for _, text := range []string{string(data), "\uFEFF" + strings.ReplaceAll(string(data), "\n", "\r\n")} {
		testenv.Equal(t, "tests", describe(indextest.Snapshot(t, project+file(triggers.File, text))),
			"3 What changed since the last tag? +[notes] -[] in .; 5 Find the weak points of this design. +[critic notes] -[] in .; "+
				"7 Explain this stack trace. +[] -[notes] in .; 9 What is the capital of Peru? +[] -[] in .; "+
				"11 Ship the API. +[ship] -[] in services/api")
	}
}

func TestFormatsAndMistakes(t *testing.T) {
	const (
		list    = `[{"query": "a", "should_trigger": true},` + "\n" + `{"query": "b", "should_trigger": false}]`
		both    = "1 a +[notes] -[] in .; 2 b +[] -[notes] in ."
		grader  = "---\ntype: tool_used\ntool: Skill\n"
		ownFile = "unread " + triggers.File
	)
	own := func(entry string) string { return file(triggers.File, triggers.Header+"  - request: a\n    "+entry) }
	for name, c := range map[string]struct{ files, want string }{
		"a list in the skill":      {file(evals+"any.json", list), both},
		"a folder named after it":  {file("tests/notes/queries.json", list), both},
		"a wrapped list":           {file("evals/x.json", `{"skill_name": "notes", "queries": `+list+`}`), both},
		"the record of a run":      {file(evals+"baseline.json", `{"results": `+list+`}`), ""},
		"a list of no known skill": {file("evals/x.json", list), "unread x.json"},
		"an expected skill": {
			file(evals+"x.json", `[{"query": "a", "should_trigger": false, "expected_skill": "critic"}]`), "1 a +[critic] -[notes] in .",
		},
		"prompts": {file(evals+"evals.json", `{"skill_name": "notes", "evals": [{"prompt": "a"}]}`), "1 a +[notes] -[] in ."},
		"prompts of a manual skill": {
			testenv.Skill("drop", "Drop it.", "disable-model-invocation: true", "") +
				file(".claude/skills/drop/evals/evals.json", `{"evals": [{"prompt": "a"}]}`), "unread evals.json",
		},
		"waza": {
			file(evals+"trigger_tests.yaml", "should_trigger_prompts: [{prompt: a}]\nshould_not_trigger_prompts: [{prompt: b}]\nskill: notes"),
			both,
		},
		"a case": {
			plugin + file("kit/evals/one/prompt.md", "---\nruns: 3\n---\n\na") +
				file("kit/evals/one/graders/g.md", grader+`input_match: '"skill"\s*:\s*"(?:[\w-]+:)?tidy"'`+"\n---"),
			"5 a +[kit:tidy] -[] in kit",
		},
		"a negative case": {
			plugin + file("kit/evals/one/case.yaml", "execution:\n  prompt: a\ngraders: [{type: tool_used, tool: Skill, min: 0, max: 0}]"),
			"2 a +[] -[kit:scan kit:tidy] in kit",
		},
		"a case about output": {plugin + file("kit/evals/one/prompt.md", "a"), "unread prompt.md"},
		"broken JSON":         {file(evals+"evals.json", "{\n]"), "unread evals.json; invalid-test 2"},
		"an unknown shape":    {file(evals+"trigger_eval.json", `{"cases": 3}`), "unread trigger_eval.json"},
		"other JSON":          {file(evals+"data.json", "{]"), ""},
		"an excluded file":    {file(evals+"any.json", list) + file(".skillatlas.yaml", "version: 1\nexclude: [any.json]"), ""},
		"an unknown name":     {own("expect: gone"), ownFile + "; test-names-nothing 3"},
		"a name from below":   {own("expect: ship\n    folder: ."), ownFile + "; test-names-nothing 3"},
		"a built-in":          {own("expect: Explore"), ownFile},
		"a missing folder":    {own("expect: notes\n    folder: gone"), ownFile + "; invalid-test 3"},
		"no claim":            {own("nobody: false"), ownFile + "; invalid-test 3"},
		"one bad entry": {
			own("expects: x\n  - {request: b, expect: notes}"), "5 b +[notes] -[] in .; " + ownFile + "; invalid-test 3",
		},
		"a later version": {file(triggers.File, "version: 2"), ownFile + "; invalid-test 1"},
	} {
		testenv.Equal(t, name, describe(indextest.Snapshot(t, project+c.files)), c.want)
	}
}

func TestAnEntryReadsBackAsItWasWritten(t *testing.T) {
	for _, request := range []string{"null", `say "hi": # \n`, "a\n  - request: b\n---\n\x1b\u2028\u0085é😀", "*a &b !c {d}"} {
		entry := triggers.Entry(triggers.Test{Request: request, Expect: []string{"notes", "ship"}, Folder: "services/api"})
		testenv.Equal(t, "test", describe(indextest.Snapshot(t, project+file(triggers.File, triggers.Header+entry))),
			"3 "+request+" +[notes ship] -[] in services/api")
	}
}

func TestRequestsAreMaskedAndTheAudienceDecidesWhatIsRead(t *testing.T) {
	secret := "ghp_" + strings.Repeat("aB3dE6gH9", 4)
	list := `[{"query": "log in with ` + secret + `", "should_trigger": true}]`
	dir := testenv.Repo(t, project+file(evals+"shared.json", list)+file(evals+"mine.local.json", list))
	for audience, want := range map[model.Audience]int{model.ForUser: 2, model.ForTeam: 1} {
		s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}, Audience: audience})
		testenv.Must(t, err)
		testenv.Equal(t, "tests", len(s.Tests), want)
		testenv.Equal(t, "the secret shows", strings.Contains(describe(s), secret), false)
	}
}

func TestAServerAndItsCacheFollowTheTests(t *testing.T) {
	dir := testenv.Repo(t, project)
	options := index.Options{Sources: []string{dir}, CacheDir: t.TempDir(), Follow: true}
	save := func(request string) {
		testenv.Must(t, os.MkdirAll(filepath.Join(dir, "evals"), 0o755))
		text := `{"skill_name": "notes", "evals": [{"prompt": "` + request + `"}]}`
		testenv.Must(t, os.WriteFile(filepath.Join(dir, "evals", "evals.json"), []byte(text), 0o644))
	}
	await := func(live *index.Live, request string) {
		for {
			s, _, changed := live.State()
			if describe(s) == "1 "+request+" +[notes] -[] in ." {
				return
			}
			select {
			case <-changed:
			case <-time.After(time.Minute):
				t.Fatalf("the tests are still %q, without %q", describe(s), request)
			}
		}
	}
	start := func() *index.Live {
		live, err := index.Start(t.Context(), options)
		testenv.Must(t, err)
		_, err = live.Wait(t.Context())
		testenv.Must(t, err)
		return live
	}
	live := start()
	for _, request := range []string{"new", "edited"} {
		save(request)
		await(live, request)
	}
	testenv.Must(t, live.Close())
	live = start()
	await(live, "edited")
	testenv.Must(t, live.Close())
	save("edited while stopped")
	live = start()
	await(live, "edited while stopped")
	testenv.Must(t, live.Close())
}
