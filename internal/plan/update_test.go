package plan

import (
	"path/filepath"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestStaleCopiesAreUpdatedFromUpstreamAndNotReconciledWithEachOther(t *testing.T) {
	testenv.IsolateGit(t)
	top := t.TempDir()
	first := definition(".claude/skills/migrate/SKILL.md", "description: Migrates data. Use when a schema changes.", steps("migration"))
	second := first + "Take a backup first.\n"
	histories := map[string][]string{"platform": {first, second, second + "Tell the team.\n"}, "shop": {first}, "web": {second}}
	for _, repo := range []string{"platform", "shop", "web"} { // The original is committed first.
		testenv.Git(t, top, "init", "-q", repo)
		for _, version := range histories[repo] {
			testenv.Commit(t, filepath.Join(top, repo), "Change migrate", version)
		}
	}
	s, err := index.Build(t.Context(), index.Options{Sources: []string{top}})
	testenv.Must(t, err)
	wantActions(t, WithoutHistory(s), "Compare the 3 copies of the skill migrate")
	actions := Of(s)
	wantActions(t, actions, "Update the skill migrate in shop from its original in platform.",
		"Update the skill migrate in web from its original")
	testenv.Equal(t, "evidence", actions[0].Evidence[0].Text, "It lacks 2 commits of platform/.claude/skills/migrate/SKILL.md.")
}
