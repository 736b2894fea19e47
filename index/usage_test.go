package index_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

var usedRepo = testenv.Skill("deploy", "Deploys.") + testenv.Skill("idle", "Waits.") + testenv.Skill("deep", "Digs.") +
	testenv.Skill("style", "Styles.", "Use the Skill tool to invoke the `deep` skill.") +
	testenv.Agent("checker", "Checks.", "skills: [style]", "Check.") + testenv.Agent("sleeper", "Sleeps.") +
	testenv.Definition(".claude/commands/ship.md", "Ships.") + testenv.File(".claude/rules/go.md", "Use gofmt.") +
	testenv.File("kit/.claude-plugin/plugin.json", `{"name":"kit"}`) + testenv.Definition("kit/skills/notes/SKILL.md", "Notes.") +
	testenv.Definition("kit/skills/plan/SKILL.md", "Plans.")

func withUsage(t *testing.T, records string, archives ...string) *index.Snapshot {
	t.Helper()
	file := filepath.Join(t.TempDir(), "usage.csv")
	testenv.Must(t, os.WriteFile(file, []byte(records), 0o600))
	s, err := index.Build(t.Context(), index.Options{Sources: testenv.Repos(t, archives...), Usage: file})
	testenv.Must(t, err)
	return s
}

func TestWhatMayBeCalledUnused(t *testing.T) {
	for records, want := range map[string]string{
		"deploy,2\nchecker,1\nship,0":         "idle kit:notes kit:plan ship sleeper",
		"deploy,2\nchecker,0":                 "checker deep idle kit:notes kit:plan sleeper style",
		"deploy,2\nnotes,1\nplan,5":           "idle kit:plan", // no agent shows, so one may have preloaded style
		"deploy,2\nchecker,1\ncustom_skill,4": "sleeper",
		"deploy,2\nchecker,1\ncustom,4":       "",
		"stranger,2":                          "",
	} {
		s := withUsage(t, records, usedRepo)
		var unused []string
		for _, item := range s.Items {
			if s.Use(item.ID).Unused {
				unused = append(unused, item.Name)
			}
		}
		if slices.Sort(unused); strings.Join(unused, " ") != want {
			t.Errorf("%q leaves unused %v, not %s", records, unused, want)
		}
	}
}

func TestNamesInRecordsFindTheirItems(t *testing.T) {
	s := withUsage(t, "name,kind,count,date\n/deploy,skill,2,2026-03-01\nkit:notes,,1,\nnotes,,2,\nidle,agent,7,2026-03-09\n"+
		"clear,,9,\nExplore,,1,\nCode Reviewer,,4,\nsome private words,,1,\n", usedRepo, testenv.Skill("deploy", "Deploys too.")+testenv.Agent("Code Reviewer", "Reviews."))
	for _, item := range s.Items {
		use, want := s.Use(item.ID), map[string]int{"deploy": 2, "kit:notes": 3, "Code Reviewer": 4}[item.Name]
		if use.Count != want || use.Known != item.Kind.Callable() || (use.Shared == 1) != (item.Name == "deploy") {
			t.Errorf("%s: %+v", item.Name, use)
		}
	}
	unmatched := []index.UsedName{{Name: "idle", Kind: model.Agent, Count: 7, Last: "2026-03-09"}}
	if u := s.Usage(); !slices.Equal(u.Unmatched, unmatched) || u.Builtin != 10 || u.Matched != 9 || u.From != "2026-03-01" {
		t.Errorf("%+v", u)
	}
}

func TestSortingByUse(t *testing.T) {
	s := withUsage(t, "deploy,2,2026-03-09\nchecker,5,2026-03-01", usedRepo)
	for order, want := range map[string]string{index.MostUsed: "checker", index.LastUsed: "deploy", index.LeastUsed: "idle"} {
		results, err := s.Search(context.Background(), index.SearchQuery{Sort: order})
		testenv.Must(t, err)
		if first, last := results.Hits[0], results.Hits[len(results.Hits)-1]; first.Name != want || last.Use.Known {
			t.Errorf("%s runs from %s to %s", order, first.Name, last.Name)
		}
	}
}

func TestTheExportHasUsesOnlyWithRecords(t *testing.T) {
	exported := func(s *index.Snapshot) (uses map[string]any, usage any) {
		var out bytes.Buffer
		testenv.Must(t, s.Export(&out))
		var whole struct {
			Items []map[string]any
			Usage any
		}
		testenv.Must(t, json.Unmarshal(out.Bytes(), &whole))
		uses = map[string]any{}
		for _, item := range whole.Items {
			if count, has := item["uses"]; has {
				uses[item["name"].(string)] = count
			}
		}
		return uses, whole.Usage
	}
	if uses, usage := exported(indextest.Snapshot(t, usedRepo)); len(uses) > 0 || usage != nil {
		t.Errorf("without records: %v, %v", uses, usage)
	}
	if uses, usage := exported(withUsage(t, "deploy,2", usedRepo)); uses["deploy"] != 2.0 || uses["idle"] != 0.0 || len(uses) != 9 || usage == nil {
		t.Errorf("with records: %v, %v", uses, usage)
	}
}
