package edit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func snapshotOf(t *testing.T, dir string) *index.Snapshot {
	s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}})
	testenv.Must(t, err)
	return s
}

func patchOf(t *testing.T, s *index.Snapshot, edit func(*patch.Editor)) *patch.Patch {
	tree, err := s.Repo(s.Repos[0].Name).Open()
	testenv.Must(t, err)
	defer tree.Close()
	editor := patch.NewEditor(tree)
	edit(editor)
	p, err := editor.Patch()
	testenv.Must(t, err)
	return p
}

func replacing(name, old, text string) func(*patch.Editor) {
	return func(e *patch.Editor) {
		whole, _ := e.Text(name)
		e.Replace(name, strings.Index(whole, old), strings.Index(whole, old)+len(old), text)
	}
}

func errorsIn(s *index.Snapshot, name string) (found []model.Finding) {
	for _, f := range s.Findings {
		if f.Path == name && f.Severity != model.Note {
			found = append(found, f)
		}
	}
	return found
}

const (
	caller = ".claude/agents/caller.md"
	notes  = ".claude/skills/notes/SKILL.md"
	broken = ".claude/agents/broken.md"
)

const proofRepo = `
-- .claude/agents/caller.md --
---
name: caller
description: Writes the weekly report. Use when a report is due.
tools: Read
skills: [notes]
---
Write it.
-- .claude/skills/notes/SKILL.md --
---
description: Takes notes of a meeting. Use when the user asks for minutes.
---
Take notes.
-- .claude/agents/broken.md --
---
name: broken
description: "Checks" the build. Use when it is red.
color: "red" or blue
---
Check it.
-- .claude/skills/deploy.md --
---
description: Deploys the shop. Use when the user asks for a release.
allowed-tools: Bash(make deploy)
---
Deploy.
-- .gitignore --
/drafts/mine.txt
*.log
-- drafts/mine.txt --
Mine.
-- drafts/run.log --
-- run.sh --
echo
`

func TestProve(t *testing.T) {
	s := snapshotOf(t, testenv.Repo(t, proofRepo))
	for name, c := range map[string]struct {
		edit               func(*patch.Editor)
		ends               []model.Finding
		objection, caution string
	}{
		"harmless":          {edit: replacing(notes, "Take notes.", "Take short notes.")},
		"the error moves":   {edit: replacing(broken, `"Checks"`, "Checks"), ends: errorsIn(s, broken), objection: "The finding would stay"},
		"a new finding":     {edit: replacing(notes, "Take notes.", "Read [the form](references/form.md)."), objection: "It would bring a new"},
		"a broken call":     {edit: func(e *patch.Editor) { e.Delete(notes) }, objection: "which this change removes"},
		"a dropped call":    {edit: replacing(caller, "skills: [notes]\n", ""), objection: "would no longer call the skill notes"},
		"a lost item":       {edit: func(e *patch.Editor) { e.Move(caller, "docs/caller.txt") }, objection: "The agent caller would be gone"},
		"no longer ignored": {edit: func(e *patch.Editor) { e.Move("drafts", "old") }, objection: "drafts/mine.txt:1: A file that is ignored"},
		"still ignored":     {edit: func(e *patch.Editor) { e.Move("drafts/run.log", "old/run.log") }},
		"more tools":        {edit: replacing(caller, "tools: Read", "tools: Read, Bash"), caution: "Its tools now include Bash"},
		"the execute bit":   {edit: func(e *patch.Editor) { e.SetExecutable("run.sh") }, caution: "run.sh:1: It becomes executable"},
		"it starts loading": {
			edit: func(e *patch.Editor) { e.Move(".claude/skills/deploy.md", ".claude/skills/deploy/SKILL.md") },
			ends: errorsIn(s, ".claude/skills/deploy.md"), caution: "It pre-approves Bash(make deploy)",
		},
	} {
		t.Run(name, func(t *testing.T) {
			proof, err := Prove(t.Context(), s, s.Repos[0].Name, patchOf(t, s, c.edit), c.ends...)
			testenv.Must(t, err)
			testenv.Contains(t, fmt.Sprint(proof.Objections), c.objection)
			testenv.Contains(t, fmt.Sprint(proof.Cautions), c.caution)
			if c.objection == "" && len(proof.Objections) > 0 || name == "harmless" && len(proof.Cautions) > 0 {
				t.Errorf("it says %v and %v", proof.Objections, proof.Cautions)
			}
		})
	}
}

func TestFixesAreProvedTogether(t *testing.T) {
	const count = 40
	var archive string
	for i := range count {
		archive += testenv.Agent(fmt.Sprint("a", i), `"Checks" the build. Use when it is red.`, "Check it.")
	}
	s := snapshotOf(t, testenv.Repo(t, archive))
	var candidates []candidate
	for i := range count {
		name, text := fmt.Sprintf(".claude/agents/a%d.md", i), "Checks"
		if i%10 == 0 {
			text = `"Tests"`
		}
		candidates = append(candidates, candidate{errorsIn(s, name)[0], patchOf(t, s, replacing(name, `"Checks"`, text))})
	}
	// The objection to this one is in a file that two fixes concern, so it is found by halves.
	shared := candidate{candidates[1].finding, patchOf(t, s, replacing(".claude/agents/a1.md", "name: a1\n", "name: a1\nskills: [absent]\n"))}
	for analyses, list := range map[int][]candidate{1: candidates[1:10], 2: candidates, 3: {candidates[1], shared}} {
		p, err := newProver(s, s.Repos[0].Name)
		testenv.Must(t, err)
		r := &round{prover: p}
		testenv.Must(t, r.accept(t.Context(), list))
		testenv.Equal(t, "analyses", p.analyses, analyses)
		testenv.Equal(t, "refused", len(r.refused), map[int]int{2: 4, 3: 1}[analyses])
		testenv.Equal(t, "accepted", len(r.accepted), len(list)-len(r.refused))
	}
}

func TestAnObjectionInAPluginFallsOnTheFixOfItsManifest(t *testing.T) {
	var archive string
	for i := range 8 {
		archive += testenv.File(fmt.Sprintf("p%d/.claude-plugin/plugin.json", i), fmt.Sprintf(`{"name": "p%d", "author": "Ann"}`, i))
	}
	s := snapshotOf(t, testenv.Repo(t, archive))
	p, err := newProver(s, s.Repos[0].Name)
	testenv.Must(t, err)
	r := &round{prover: p}
	candidates, _, _, err := r.propose(t.Context(), s, s.Findings)
	testenv.Must(t, err)
	first, second := r.split(candidates, []Remark{{Repo: p.repo, Path: "p3/skills/notes/SKILL.md"}})
	if len(first) != 7 || len(second) != 0 || len(r.refused) != 1 || !strings.HasPrefix(r.refused[0].Finding.Path, "p3/") {
		t.Errorf("the parts hold %d and %d, and %v is refused", len(first), len(second), r.refused)
	}
}

func TestACallThatWasAlreadyBrokenIsNoObjection(t *testing.T) {
	s := snapshotOf(t, testenv.Repo(t, proofRepo+`-- .claude/commands/meet.md --
Run Skill(notes).

Call the Agent tool with subagent_type: "notes".
`))
	proof, err := Prove(t.Context(), s, s.Repos[0].Name, patchOf(t, s, replacing(caller, "Write it.", "Write it now.")))
	if err != nil || len(proof.Objections) > 0 {
		t.Errorf("got %v, %v", proof.Objections, err)
	}
}
