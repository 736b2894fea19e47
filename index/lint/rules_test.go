package lint

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/calls"
	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

var (
	update       = flag.Bool("update", false, "write docs/rules.md anew")
	repeatedLine = regexp.MustCompile(`\\\{(\d+) times\}(.*\n)`)
	byteEscape   = regexp.MustCompile(`\\x[0-9a-f]{2}`)
)

func read(t testing.TB, dir string) *Input {
	t.Helper()
	tree, err := source.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	in := &Input{Tree: tree}
	var faults fault.List
	if data, err := tree.Read(config.File); err == nil {
		in.Config = config.Parse(string(data), &faults)
	}
	tree.Exclude(source.Excludes{Patterns: in.Config.Exclude})
	layout := discover.Scan(tree, "repo")
	in.Catalog = resolve.Build("repo", tree, layout, nil, nil)
	triggers.Read(tree, layout.Folders, in.Catalog, &faults)
	in.Faults = append(in.Faults, faults...)
	return in
}

func extract(t testing.TB, example string) (dir string) {
	t.Helper()
	example = repeatedLine.ReplaceAllStringFunc(example, func(line string) string {
		parts := repeatedLine.FindStringSubmatch(line)
		times, _ := strconv.Atoi(parts[1])
		return strings.Repeat(parts[2], times)
	})
	return testenv.Repo(t, byteEscape.ReplaceAllStringFunc(strings.ReplaceAll(example, "´", "`"), func(escape string) string {
		text, _ := strconv.Unquote(`"` + escape + `"`)
		return text
	}))
}

func input(t testing.TB, example string) *Input {
	t.Helper()
	in := read(t, extract(t, example))
	in.Edges = calls.Edges(in.Items, in.Contexts, nil)
	return in
}

func TestEveryRuleHasAFailingAndAPassingExample(t *testing.T) {
	seen := map[string]bool{}
	for _, doc := range Rules() {
		t.Run(doc.ID, func(t *testing.T) {
			if seen[doc.ID] || doc.Title == "" || doc.Explanation == "" || !slices.Contains(model.Severities(), doc.Severity) {
				t.Errorf("the rule is repeated or incomplete: %+v", doc)
			}
			seen[doc.ID] = true
			failing := Run(input(t, doc.Failing))
			fires := slices.ContainsFunc(failing, func(f model.Finding) bool { return f.Rule == doc.ID && f.Severity == doc.Severity })
			if !fires && doc.ID != StaleDismissal {
				t.Errorf("the failing example gives %+v", failing)
			}
			for _, f := range Run(input(t, doc.Passing)) {
				if f.Silenced == "" {
					t.Errorf("the passing example gives %+v", f)
				}
			}
		})
	}
}

func TestEveryFaultHasARule(t *testing.T) {
	text, err := os.ReadFile("../fault/fault.go")
	ids := regexp.MustCompile(`= "([a-z0-9-]+)"`).FindAllSubmatch(text, -1)
	if len(ids) == 0 {
		t.Fatal("found no fault ids: ", err)
	}
	for _, id := range ids {
		if _, known := ruleByID[string(id[1])]; !known {
			t.Errorf("no rule explains %s", id[1])
		}
	}
}

const referenceHead = `# Rules

<!-- Generated from the rules: go test ./index/lint -run Reference -update -->

An **error** is certainly broken. A **warning** does not do what its author meant. A **note** is advice,
or rests on behaviour that Claude Code does not document. To silence a rule, see
[What it reads](reading.md#skillatlasyaml). Where a rule has a fix, ´skillatlas fix´ makes it for the
findings that have one right answer.

Each example is a small repository, and a test runs it. ´-- path --´ starts a file, ´a -> b´ is a
symbolic link, ´\xNN´ is one byte, and ´\{N times}´ repeats the rest of its line.

| Rule | Severity | Finds | Fix |
|---|---|---|---|
`

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(referenceHead, "´", "`"))
	for _, doc := range Rules() {
		fmt.Fprintf(&page, "| [%s](#%[1]s) | %s | %s | %s |\n", doc.ID, doc.Severity, doc.Title, map[bool]string{true: "yes"}[HasFix(doc.ID)])
	}
	for _, doc := range Rules() {
		fmt.Fprintf(&page, "\n## %s\n\n**%s** (%s). %s\n\nReported:\n\n````text\n%s````\n\nNot reported:\n\n````text\n%s````\n",
			doc.ID, doc.Title, doc.Severity, strings.TrimSuffix(doc.Explanation+"\n\n**Fix.** "+doc.Fix, "\n\n**Fix.** "), doc.Failing, doc.Passing)
	}
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(path)
	if text, _ := source.Text(written); text != page.String() {
		t.Errorf("docs/rules.md is stale (%v). Run: go test ./index/lint -run Reference -update", err)
	}
}
