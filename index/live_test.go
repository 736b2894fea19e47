package index_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

// giveUpAfter is shorter than the watcher's recheck, which would hide a lost event.
const giveUpAfter = 25 * time.Second

// watched is a Live that follows its sources until the test ends.
type watched struct {
	*index.Live
	t testing.TB
}

func startFollowing(t testing.TB, options index.Options) watched {
	t.Helper()
	options.Follow = true
	live, err := index.Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = live.Close() })
	return watched{live, t}
}

// settle waits until what describe says of the newest snapshot is want.
func (w watched) settle(want string, describe func(*index.Snapshot) string) *index.Snapshot {
	w.t.Helper()
	snapshot, got := w.awaitValue(want, describe)
	if got != want {
		w.t.Fatalf("got %q, want %q; the sources are %+v", got, want, snapshot.Repos)
	}
	return snapshot
}

func (w watched) awaitValue(want string, describe func(*index.Snapshot) string) (*index.Snapshot, string) {
	ctx, cancel := context.WithTimeout(w.t.Context(), giveUpAfter)
	defer cancel()
	for {
		snapshot, progress, changed := w.State()
		got := describe(snapshot)
		if progress.Read && got == want || ctx.Err() != nil {
			return snapshot, got
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// shows waits for the items, by name, and the sources in trouble, as "name!".
func (w watched) shows(want string) *index.Snapshot {
	w.t.Helper()
	return w.settle(want, func(s *index.Snapshot) string {
		var names []string
		for _, item := range s.Items {
			names = append(names, item.Name)
		}
		for _, repo := range s.Repos {
			if repo.Error != "" {
				names = append(names, repo.Name+"!")
			}
		}
		return strings.Join(slices.Sorted(slices.Values(names)), " ")
	})
}

// finds waits for the hits of a search.
func (w watched) finds(query, want string) *index.Snapshot {
	w.t.Helper()
	return w.settle(want, func(s *index.Snapshot) string {
		results, _ := s.Search(w.t.Context(), index.SearchQuery{Text: query})
		return testenv.ListOf(results.Hits, func(hit index.Hit) string { return hit.Name })
	})
}

func exportOf(s *index.Snapshot) string {
	var out bytes.Buffer
	_ = s.Export(&out)
	return out.String()
}

func bareSkill(name string) string { return testenv.Skill(name, "Does "+name+".", "Steps.") }

func TestEveryKindOfEditShows(t *testing.T) {
	for _, poll := range []bool{false, true} {
		t.Run(fmt.Sprint("poll=", poll), func(t *testing.T) {
			t.Parallel()
			dir := testenv.Repos(t, bareSkill("first"))[0]
			at := func(path string) string { return filepath.Join(dir, path) }
			write := func(archive string) { testenv.Must(t, disk.ExtractTxtar(dir, archive)) }
			w := startFollowing(t, index.Options{Sources: []string{dir}, Poll: poll})
			w.shows("first")

			write(testenv.Skill("first", "Does first.", "Feed the walrus."))
			s := w.finds("walrus", "first")
			testenv.Equal(t, "says that it polls", s.Repos[0].Polling != "", poll)
			write(testenv.Definition("draft.tmp", "Does first.", "Feed the penguin."))
			testenv.Must(t, os.Rename(at("draft.tmp"), at(".claude/skills/first/SKILL.md")))
			w.finds("penguin", "first")
			w.finds("walrus", "")

			testenv.Must(t, os.Rename(at(".claude/skills/first"), at(".claude/skills/moved")))
			w.shows("moved")
			write(testenv.Skill("moved", "Does first.", "Feed the otter."))
			w.finds("otter", "moved")

			write(testenv.Definition("apps/web/.claude/commands/ship.md", "Ships."))
			w.shows("moved ship")
			write(testenv.File(".gitignore", "apps/"))
			w.shows("moved")
			write(testenv.File(".gitignore", "dist/"))
			w.shows("moved ship")
			write(testenv.File(".skillatlas.yaml", "version: 1\nexclude: [.claude/skills/]"))
			w.shows("ship")
			testenv.Must(t, os.RemoveAll(at("apps")))
			w.shows("")
		})
	}
}

func TestAnEditReachesGraphAndOverlapsAndNoOtherRepository(t *testing.T) {
	dirs := testenv.Repos(t, testenv.TimeSkill, testenv.Invoices)
	// A file that is brand new would be read twice, to be sure.
	time.Sleep(2 * source.ClockTick)
	w := startFollowing(t, index.Options{Sources: dirs})
	before := w.shows("invoices time-skill")
	exported := exportOf(before)
	testenv.Must(t, disk.ExtractTxtar(dirs[0], testenv.TimeAgent+testenv.Command("clock", "Opens.", testenv.Manual, `Task(subagent_type="time-agent")`)))
	after := w.shows("clock invoices time-agent time-skill")
	testenv.Equal(t, "edges and overlaps", [2]int{len(after.Edges), len(after.Overlaps)}, [2]int{1, 1})
	testenv.Equal(t, "the other repository's reading", after.Repo("two"), before.Repo("two"))
	testenv.Equal(t, "the earlier snapshot", exportOf(before), exported)
}

func TestCommitsAndBranchSwitchesShow(t *testing.T) {
	testenv.IsolateGit(t)
	dir := testenv.Repos(t, bareSkill("base"))[0]
	testenv.Git(t, dir, "init", "-b", "main")
	testenv.Git(t, dir, "remote", "add", "origin", "https://bot:sesame@github.com/team/shop.git")
	w := startFollowing(t, index.Options{Sources: []string{dir}})
	w.shows("base")
	commitOf := func(s *index.Snapshot) string {
		return testenv.ListOf(s.Repos, func(r model.Repo) string { return r.Commit })
	}
	first := testenv.Commit(t, dir, "Add base", "")
	w.settle(first, commitOf)
	testenv.Git(t, dir, "switch", "-c", "next")
	w.settle(testenv.Commit(t, dir, "Add extra", bareSkill("extra")), commitOf)
	w.shows("base extra")
	testenv.Git(t, dir, "switch", "main")
	w.shows("base")

	s := w.settle(first, commitOf)
	history, err := detail.HistoryOf(t.Context(), s, indextest.ID(t, s, "base"))
	testenv.Must(t, err)
	testenv.Equal(t, "link", history.URL, "https://github.com/team/shop/blob/"+first+"/.claude/skills/base/SKILL.md?plain=1#L1")
	testenv.Equal(t, "commits", testenv.ListOf(history.Commits, func(c git.Commit) string { return c.Subject + " " + c.URL }),
		"Add base https://github.com/team/shop/commit/"+first)
}

func TestSourcesComeAndGo(t *testing.T) {
	t.Parallel()
	single, many := testenv.Repos(t, bareSkill("alone"))[0], t.TempDir()
	add := func(name string) {
		testenv.Must(t, disk.ExtractTxtar(filepath.Join(many, name), bareSkill(name)+testenv.File(".git/HEAD", "")))
	}
	add("early")
	w := startFollowing(t, index.Options{Sources: []string{single, many}})
	w.shows("alone early")

	testenv.Must(t, os.Rename(single, single+"-away"))
	failing := w.shows("alone early one!").Repo("one")
	add("late")
	testenv.Equal(t, "a failure that is tried again", w.shows("alone early late one!").Repo("one"), failing)
	testenv.Must(t, os.RemoveAll(filepath.Join(many, "early")))
	w.shows("alone late one!")

	testenv.Must(t, os.Rename(single+"-away", single))
	w.shows("alone late")
	testenv.Must(t, disk.ExtractTxtar(single, bareSkill("back")))
	w.shows("alone back late")
}

func TestAFolderOfRepositoriesThatTurnsUpEmptyKeepsThemWithAnError(t *testing.T) {
	t.Parallel()
	many := filepath.Join(t.TempDir(), "volume")
	testenv.Must(t, disk.ExtractTxtar(filepath.Join(many, "shop"), bareSkill("refund")+testenv.File(".git/HEAD", "")))
	other := t.TempDir()
	add := func(name string) {
		testenv.Must(t, disk.ExtractTxtar(filepath.Join(other, name), bareSkill(name)+testenv.File(".git/HEAD", "")))
	}
	add("early")
	w := startFollowing(t, index.Options{Sources: []string{other, many}})
	w.shows("early refund")

	testenv.Must(t, os.Rename(many, many+"-away"))
	testenv.Must(t, os.Mkdir(many, 0o700))
	add("late") // once it shows, the emptied folder has been looked at again
	w.shows("early late refund shop!")

	testenv.Must(t, os.Rename(filepath.Join(many+"-away", "shop"), filepath.Join(many, "shop")))
	w.shows("early late refund")
}

func TestPersonalChangesReachEveryRepository(t *testing.T) {
	testenv.IsolateGit(t)
	caller := testenv.Command("go", "Goes.", `Skill(skill="mine")`) + bareSkill("shared")
	dirs := testenv.Repos(t, bareSkill("mine"), caller, caller)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("HOME", dirs[0])
	t.Setenv("USERPROFILE", dirs[0])
	w := startFollowing(t, index.Options{User: true, Sources: []string{dirs[1], dirs[2], testenv.NewRemote(t, caller).Bare}})
	w.shows("go go go mine shared shared shared")
	shadowed := func(s *index.Snapshot) string {
		return testenv.ListOf(s.Items, func(item *model.Item) string { return string(item.Status[0]) })
	}
	testenv.Must(t, disk.ExtractTxtar(dirs[0], bareSkill("shared")))
	w.settle("a, a, a, s, a, s, a, s", shadowed)

	// A source that cannot be read again keeps its items, but no tie to what has gone.
	testenv.Must(t, os.Rename(dirs[2], dirs[2]+"-away"))
	w.shows("go go go mine shared shared shared shared three!")
	testenv.Must(t, os.RemoveAll(filepath.Join(dirs[0], ".claude")))
	s := w.settle("a, a, a, s, a, a", shadowed)
	for _, edge := range s.Edges {
		testenv.Equal(t, "an edge's target", edge.To, "")
	}
	for _, context := range s.Contexts {
		for member := range context.All() {
			testenv.Equal(t, "a member", member.Item, s.Item(member.Item.ID))
			testenv.Equal(t, "its winner", member.Winner, "")
		}
	}
}

// BenchmarkSaveToVisible times an edit and a new skill in a repository of 10,000 skills, until search finds it.
func BenchmarkSaveToVisible(b *testing.B) {
	const skills = 10_000
	words := func(seed, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "w%x%s", (seed*7919+i*i*31)%40009, []string{" ", " ", " ", " ", " ", " ", ".\n"}[i%7])
		}
		return text.String()
	}
	skill := func(name string, seed int, body string) string {
		return testenv.Skill(name, words(seed, 6)+"Use when "+words(seed+1, 6), words(seed, 300)+body)
	}
	var archive strings.Builder
	for i := range skills {
		archive.WriteString(skill(fmt.Sprint("skill-", i), i, ""))
	}
	dir := testenv.Repo(b, archive.String())
	w := startFollowing(b, index.Options{Sources: []string{dir}, CacheDir: b.TempDir()})
	_, _ = w.Wait(b.Context())
	time.Sleep(5 * time.Second) // the cache is saved meanwhile
	saves := 0
	for _, prefix := range []struct{ benchmark, name string }{{"edit", "skill-"}, {"new", "new-"}} {
		b.Run(prefix.benchmark, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				time.Sleep(time.Second) // saves that follow each other at once are slowed on purpose
				saves++
				name, word := fmt.Sprint(prefix.name, saves), fmt.Sprintf("saved%dtimes", saves)
				b.StartTimer()
				testenv.Must(b, disk.ExtractTxtar(dir, skill(name, skills+saves, word)))
				watched{w.Live, b}.finds(`"`+word+`"`, name)
			}
		})
	}
}

func TestAnUnrelatedFileIsFoundOnceItMatters(t *testing.T) {
	dir := testenv.Repos(t, bareSkill("first")+testenv.File("a/x/.keep", "")+testenv.File("b/x/.keep", ""))[0]
	at := func(path string) string { return filepath.Join(dir, path) }
	w := startFollowing(t, index.Options{Sources: []string{dir}})
	w.shows("first")
	testenv.Must(t, disk.ExtractTxtar(dir, testenv.Definition("a/x/ship.md", "Ships.")+bareSkill("second")))
	w.shows("first second")
	testenv.Must(t, disk.ExtractTxtar(dir, "-- .claude/commands/ship.md -> ../../a/x/ship.md --\n"))
	w.shows("first second ship")

	// Two folders swap places, and their watches with them.
	for _, move := range [][2]string{{"a", "c"}, {"b", "a"}, {"c", "b"}} {
		testenv.Must(t, os.Rename(at(move[0]), at(move[1])))
	}
	w.shows("first second")
	testenv.Must(t, os.Rename(at("b/x/ship.md"), at("a/x/ship.md")))
	w.shows("first second ship")
}
