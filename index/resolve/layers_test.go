package resolve

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const monorepo = `
-- .claude/skills/notes/SKILL.md --
-- .claude/skills/ship/SKILL.md --
-- .claude/agents/critic.md --
---
name: critic
description: Criticises.
---
-- apps/.claude/commands/build.md --
-- apps/plain/CLAUDE.md --
-- apps/other/CLAUDE.md --
-- apps/own/.claude/agents/judge.md --
---
name: critic
description: Judges.
---
-- apps/own/.claude/settings.json --
{"skillOverrides": {"ship": "off"}}
`

func catalogOf(t *testing.T, archive string) *Catalog {
	t.Helper()
	tree, err := source.Open(testenv.Repo(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	return Build("repo", tree, discover.Scan(tree, "repo"), nil, nil)
}

func TestAPackageHoldsOnlyWhatItAddsOrChanges(t *testing.T) {
	contexts := map[string]*model.Context{}
	for _, context := range catalogOf(t, monorepo).Contexts {
		contexts[context.Dir] = context
	}
	if plain := contexts["apps/plain"]; len(plain.Members) != 1 || plain.Inherited != contexts["apps/other"].Inherited {
		t.Errorf("a plain package holds %d members, or does not share the rest", len(plain.Members))
	}
	for dir, want := range map[string]string{
		"apps/plain": "CLAUDE.md active, build active, critic active, notes active, ship active",
		"apps/own":   "build active, critic active, critic shadowed, notes active, ship ignored",
	} {
		var got []string
		for member := range contexts[dir].All() {
			got = append(got, fmt.Sprint(path.Base(member.Name), " ", member.Status))
		}
		slices.Sort(got)
		if strings.Join(got, ", ") != want {
			t.Errorf("%s has %v, want %s", dir, got, want)
		}
	}
}

func TestAKeyOutlastsAnInsertedHook(t *testing.T) {
	keysOf := func(commands ...string) (keys []string) {
		handlers := `{"type": "command", "command": "` + strings.Join(commands, `"},`+"\n"+`{"type": "command", "command": "`) + `"}`
		for _, item := range catalogOf(t, "-- .claude/settings.json --\n"+`{"hooks": {"Stop": [{"hooks": [`+handlers+`]}]}}`).Items {
			keys = append(keys, item.StableKey)
		}
		return keys
	}
	before, after := keysOf("lint", "lint"), keysOf("format", "lint", "lint")
	if !slices.Equal(before, after[1:]) || before[0] == before[1] || after[0] == before[0] {
		t.Errorf("the keys were %v, and are %v", before, after)
	}
}
