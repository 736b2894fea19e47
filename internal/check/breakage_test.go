package check_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/check"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/impact"
	"github.com/skillatlas/skillatlas/internal/plan"
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// callee is the definition that a sound repository calls, and that the test then breaks.
type callee struct {
	kind model.Kind
	// home holds its skills or agents folder, and extra is one more line of frontmatter.
	home, name, extra string
}

func (c callee) path() string {
	if c.kind == model.Agent {
		return c.home + "/agents/" + c.name + ".md"
	}
	return c.home + "/skills/" + c.name + "/SKILL.md"
}

func (c callee) file() string {
	return testenv.Definition(c.path(), "Totals the ledger. Use when the user asks for a balance.", "name: "+c.name, c.extra, "Add it up.")
}

const callerJob = "Ships a release. Use when the user wants to publish a version."

// callers holds each way to call by syntax or by frontmatter. Each file has %s in place of the name.
var callers = []struct {
	name  string
	calls model.Kind
	file  string
}{
	{"Agent tool", model.Agent, testenv.Command("ship", callerJob, `Call Agent(subagent_type: "%s").`)},
	{"fork", model.Agent, testenv.Skill("ship", callerJob, "context: fork", "agent: %s", "Publish the version.")},
	{"Skill tool", model.Skill, testenv.Skill("ship", callerJob, `Call Skill(skill: "%s").`)},
	{"preload", model.Skill, testenv.Agent("ship", callerJob, "skills: [%s]", "Publish the version.")},
}

func pick(random *rand.Rand, among ...string) string { return among[random.IntN(len(among))] }

var breakages = []struct {
	name string
	// only is the one kind that can be broken in this way, if any.
	only model.Kind
	// mayWork is set where the call still works in some sessions. That is only a note.
	mayWork bool
	apply   func(*callee, *rand.Rand)
}{
	{"rename", "", false, func(c *callee, r *rand.Rand) { c.name = pick(r, c.name+"-v2", "new-"+c.name, "bookkeeper") }},
	{"move to a package or a library", "", true, func(c *callee, r *rand.Rand) { c.home = pick(r, "api/.claude", "library") }},
	{"move out of use", "", false, func(c *callee, r *rand.Rand) { c.home = pick(r, ".claude/archive", "tests/fixtures/.claude") }},
	{"retype", "", false, func(c *callee, _ *rand.Rand) {
		c.kind = map[model.Kind]model.Kind{model.Agent: model.Skill, model.Skill: model.Agent}[c.kind]
	}},
	{"make manual", model.Skill, false, func(c *callee, _ *rand.Rand) { c.extra = testenv.Manual }},
	{"break the syntax", "", false, func(c *callee, r *rand.Rand) { c.extra = pick(r, "Prose at column zero", "\"unclosed", "- stray") }},
}

// clearSurfaces names those of check, diff, plan and health that have nothing to say about a working tree.
func clearSurfaces(t *testing.T, s *index.Snapshot, failOn model.Severity) (names []string) {
	t.Helper()
	revisions, err := review.ReadRevisions(t.Context(), s, s.Repos[0].Name, "main", "")
	testenv.Must(t, err)
	diff, err := review.Of(t.Context(), revisions)
	testenv.Must(t, err)
	actions, err := plan.Query{}.Answer(t.Context(), s)
	testenv.Must(t, err)
	findings, err := health.FindingsQuery{}.Answer(t.Context(), s)
	testenv.Must(t, err)
	for name, isClear := range map[string]bool{
		"check":  !check.Run(s, check.Options{FailOn: failOn}).Failed,
		"diff":   !slices.ContainsFunc(diff.Changes, func(c review.Change) bool { return c.Severity != "" }),
		"plan":   actions.Total == 0,
		"health": findings.Total == 0,
	} {
		if isClear {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func requireReferenced(t *testing.T, s *index.Snapshot, c callee) {
	t.Helper()
	item := s.ItemAt(s.Repos[0].Name, c.path())
	if item == nil {
		if !slices.ContainsFunc(s.Unread, func(u model.Unread) bool { return u.Path == c.path() }) {
			t.Errorf("%s is neither listed nor named as skipped", c.path())
		}
		return
	}
	report, err := impact.Query{ID: item.ID}.Answer(t.Context(), s)
	testenv.Must(t, err)
	if report.Clear {
		t.Errorf("impact says that nothing names %s", c.path())
	}
}

// Each caller meets each breakage. The seed picks the names and the details, and is part of the subtest's name.
func TestNoSurfaceStaysClearAfterOneBreakage(t *testing.T) {
	testenv.IsolateGit(t)
	const seeds = 3
	for seed := range uint64(seeds) {
		for i, caller := range callers {
			random, dir := rand.New(rand.NewPCG(seed, uint64(i))), t.TempDir()
			build := func(t *testing.T) *index.Snapshot {
				s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}})
				testenv.Must(t, err)
				return s
			}
			sound := callee{kind: caller.calls, home: ".claude", name: pick(random, "ledger-sum", "tally", "books2", "auditor")}
			testenv.Commit(t, dir, "Start", fmt.Sprintf(caller.file, sound.name)+sound.file()+testenv.TimeSkill)
			before := build(t)
			testenv.Equal(t, caller.name+": clear while sound", fmt.Sprint(clearSurfaces(t, before, model.Note)), "[check diff health plan]")
			requireReferenced(t, before, sound)
			testenv.Must(t, os.Remove(filepath.Join(dir, sound.path())))
			for _, breakage := range breakages {
				if cmp.Or(breakage.only, sound.kind) != sound.kind {
					continue
				}
				broken := sound
				breakage.apply(&broken, random)
				t.Run(path.Join(fmt.Sprint("seed ", seed), caller.name, breakage.name), func(t *testing.T) {
					testenv.Must(t, disk.ExtractTxtar(dir, broken.file()))
					defer func() { testenv.Must(t, os.Remove(filepath.Join(dir, broken.path()))) }()
					after := build(t)
					failOn := map[bool]model.Severity{true: model.Note, false: model.Warning}[breakage.mayWork]
					if names := clearSurfaces(t, after, failOn); len(names) > 0 {
						t.Errorf("%v stay clear after %+v became %+v", names, sound, broken)
					}
					if broken.name == sound.name { // Nothing names a renamed item yet.
						requireReferenced(t, after, broken)
					}
				})
			}
		}
	}
}
