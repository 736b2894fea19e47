package copies_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/copies"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const deployPath = ".claude/skills/deploy/SKILL.md"

// revision returns a version of a skill. Versions two or more apart have no step in common.
func revision(n int) string {
	text := fmt.Sprintf("---\nname: deploy\ndescription: Deploys, edition%d.\n---\n", n)
	for step := n * 6; step < n*6+12; step++ {
		text += fmt.Sprintf("Check%[1]d the service%[1]d and restart%[1]d its worker%[1]d.\n", step)
	}
	return text
}

func deploy(text string) string { return "-- " + deployPath + " --\n" + text }

// team is a folder of repositories.
type team struct {
	*testing.T
	dir string
}

func newTeam(t *testing.T) team {
	testenv.IsolateGit(t)
	t.Setenv("GIT_AUTHOR_DATE", "2025-01-01T12:00:00Z")
	return team{t, t.TempDir()}
}

// commit makes one commit for each archive. Its subject is the repository's name and the archive's position, from 1.
func (t team) commit(repo string, archives ...string) {
	for i, archive := range archives {
		testenv.Commit(t.T, filepath.Join(t.dir, repo), fmt.Sprint(repo, i+1), archive)
	}
}

func (t team) snapshot() *index.Snapshot {
	dirs, _ := filepath.Glob(filepath.Join(t.dir, "*"))
	s, err := index.Build(t.Context(), index.Options{Sources: dirs})
	testenv.Must(t, err)
	return s
}

func (t team) expect(upstream, want string) {
	t.Helper()
	testenv.Equal(t.T, "origins", testenv.ListOf(copies.Lineages(t.snapshot(), upstream), func(l copies.Lineage) string {
		text := "nobody"
		if l.Upstream != nil {
			text = l.Upstream.Repo + " by " + l.NamedBy
		}
		for _, o := range l.Copies {
			text += strings.TrimRight(fmt.Sprintf("; %s %s %d %s", o.Copy.Repo, o.State, len(o.Lacks), o.Base.Subject), " ")
		}
		return text
	}), want)
}

func TestOldCopiesStayWithTheirUpstream(t *testing.T) {
	team := newTeam(t)
	team.commit("up", deploy(revision(1)), deploy(revision(2)), "-- README.md --\nHello.", deploy(revision(3)), deploy(revision(4)))
	team.commit("a", deploy(revision(1)))
	team.commit("b", deploy(revision(2)+"Tell the team.\n"))
	team.commit("c", deploy("\uFEFF"+strings.ReplaceAll(revision(4), "\n", "\r\n")))
	team.commit("stranger", deploy(revision(9)))
	team.expect("", "up by history; a behind 3 up1; b edited 2 up2; c current 0 up5")
}

func TestAnUpstreamIsFollowedThroughMovesAndMerges(t *testing.T) {
	team := newTeam(t)
	up := filepath.Join(team.dir, "up")
	team.commit("up", "-- skills/deploy/SKILL.md --\n"+revision(1), "-- skills/deploy/SKILL.md --\n"+revision(2))
	testenv.Git(t, up, "mv", "skills", "shared")
	testenv.Commit(t, up, "move", "")
	testenv.Git(t, up, "checkout", "-qb", "side")
	testenv.Commit(t, up, "side", "-- shared/deploy/refs/notes.md --\nNotes.")
	testenv.Git(t, up, "checkout", "-q", "main")
	testenv.Git(t, up, "merge", "-q", "--no-ff", "-m", "merge", "side")
	team.commit("a", deploy(revision(1)))
	team.expect("", "up by history; a behind 2 up1")
}

func TestWithoutEvidenceTheUpstreamIsUnknownUntilItIsNamed(t *testing.T) {
	team := newTeam(t)
	team.commit("a", deploy(revision(1)+"Tell the team.\n"))
	team.commit("b", deploy(revision(1)))
	team.expect("", "nobody; a unknown 0; b unknown 0")
	team.expect("b", "b by flag; a edited 0 b1")
	team.commit("b", "-- skills-lock.json --\n"+`{"version": 1, "skills": {"deploy": {"source": "acme/kit", "sourceType": "github"}}}`)
	team.expect("", "nobody; a unknown 0; b unknown 0")
	testenv.Git(t, filepath.Join(team.dir, "a"), "remote", "add", "origin", "https://github.com/acme/kit.git")
	team.expect("", "a by lock; b edited 0 a1")
}

func TestOfTwoThatBeganAlikeTheEarlierIsTheUpstream(t *testing.T) {
	team := newTeam(t)
	team.commit("up", deploy(revision(1)))
	t.Setenv("GIT_AUTHOR_DATE", "2025-06-01T12:00:00Z")
	team.commit("a", deploy(revision(1)), deploy(revision(1)+"Tell the team.\n"))
	team.expect("", "up by history; a edited 0 up1")
}

func TestAMirrorForAnotherAssistantIsACopy(t *testing.T) {
	team := newTeam(t)
	team.commit("up", deploy(revision(1))+"-- .agents/skills/deploy/SKILL.md --\n"+revision(1), deploy(revision(2)))
	team.expect("", "up by history; up behind 1 up1")
	team = newTeam(t)
	team.commit("up", deploy(revision(1))+"-- .agents/skills/deploy/SKILL.md --\n"+revision(1)+"Use Codex.\n", deploy(revision(2)))
	team.expect("", "up by history; up edited 1 up1")
}

func TestOwnEditsAreShownApartAndThePastKeepsItsSecrets(t *testing.T) {
	team := newTeam(t)
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	old := revision(1) + "Use " + token + " to log in.\n"
	team.commit("up", deploy(revision(0)), deploy(old)+"-- .claude/skills/deploy/hidden.md --\nConfidential.",
		deploy(revision(1)+"Log in first.\n")+"-- .skillatlas.yaml --\nexclude: [hidden.md]")
	team.commit("a", deploy(old+"Tell the team.\n"))
	s := team.snapshot()
	changes, err := copies.ChangesQuery{ID: s.ItemAt("a", deployPath).ID}.Answer(t.Context(), s)
	testenv.Must(t, err)
	hunks := func(d copies.FileDiff) string { return d.Hunks }
	testenv.Contains(t, testenv.ListOf(changes.Edits, hunks), "\n+Tell the team.\n")
	testenv.Contains(t, testenv.ListOf(changes.Lacks, hunks), " to log in.\n+Log in first.\n")
	shown, _ := json.Marshal(changes)
	for _, private := range []string{token, "hidden.md", "Confidential"} {
		testenv.Equal(t, "shows "+private, strings.Contains(string(shown), private), false)
	}
}

// BenchmarkHistory reads 10,000 commits, each of which changes one of 50 skills that all have a copy.
func BenchmarkHistory(b *testing.B) {
	var commits, copied strings.Builder
	for i := range 10_000 {
		file := fmt.Sprintf(".claude/skills/s%d/SKILL.md", i%50)
		text := strings.ReplaceAll(revision(i%50*1000+i/50), "name: deploy\n", "")
		fmt.Fprintf(&commits, "commit refs/heads/main\ncommitter T <t@example.test> %d +0000\ndata 0\nM 100644 inline %s\ndata %d\n%s\n",
			1e9+i, file, len(text), text)
		if i/50 == 100 {
			copied.WriteString(testenv.File(file, text+"Tell the team."))
		}
	}
	up := b.TempDir()
	for _, args := range []string{"init -q -b main", "fast-import --quiet", "reset -q --hard"} {
		git := exec.CommandContext(b.Context(), "git", strings.Fields(args)...)
		git.Dir, git.Stdin = up, strings.NewReader(commits.String())
		testenv.Must(b, git.Run())
	}
	sources := []string{up, testenv.Repo(b, copied.String())}
	for b.Loop() {
		b.StopTimer()
		s, err := index.Build(b.Context(), index.Options{Sources: sources})
		testenv.Must(b, err)
		b.StartTimer()
		if all := copies.Lineages(s, ""); len(all) != 50 || len(all[0].Copies[0].Lacks) != 99 {
			b.Fatalf("got %d lineages, or a wrong base", len(all))
		}
	}
}
