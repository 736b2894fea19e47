package site

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func onDisk(t *testing.T, dir string) contents {
	t.Helper()
	files := contents{}
	testenv.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

func wantNames(t *testing.T, dir, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(onDisk(t, dir))), " "); got != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOnlyItsOwnStaleFilesAreRemoved(t *testing.T) {
	dir := testenv.Repo(t, "-- CNAME --\nx\n-- .nojekyll --\nmine\n-- item/theirs.html --\nx\n")
	first := contents{".nojekyll": nil, "index.html": {1}, "compare.html": {1}, "topic/a.html": {2}, "item/b.html": {3}}
	_, err := write(t.Context(), dir, first)
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "item/b.html"), []byte("edited"), 0o644))
	outcome, err := write(t.Context(), dir, contents{"index.html": {9}, "compare.html": {1}})
	testenv.Must(t, err)
	if got := fmt.Sprint(outcome); got != "{1 1 2 [item/b.html]}" {
		t.Errorf("outcome %s", got)
	}
	wantNames(t, dir, ".nojekyll .skillatlas-site CNAME compare.html index.html item/b.html item/theirs.html")
	if _, err := os.Stat(filepath.Join(dir, "topic")); err == nil {
		t.Error("an emptied folder stays")
	}
}

func TestWhatIsInTheWayStopsEverything(t *testing.T) {
	for name, archive := range map[string]string{
		"another's file":      "-- out/index.html --\nmine\n",
		"a link out":          "-- out/item -> ../kept --\n",
		"a link within":       "-- out/item -> docs --\n-- out/docs/x --\n",
		"a linked file":       "-- out/index.html -> ../kept/new --\n",
		"a file for a folder": "-- out/item --\n",
		"a linked manifest":   "-- out/.skillatlas-site -> ../kept/x --\n",
		"a newer manifest":    "-- out/.skillatlas-site --\nskillatlas site 2\n",
		"a false claim":       "-- out/.skillatlas-site --\nskillatlas site 1\n00 index.html\n-- out/index.html --\nmine\n",
	} {
		t.Run(name, func(t *testing.T) {
			dir := testenv.Repo(t, archive+"-- kept/x --\nx\n")
			before := onDisk(t, dir)
			if _, err := write(t.Context(), filepath.Join(dir, "out"), contents{"assets/a.css": {1}, "index.html": {1}, "item/a.html": {1}}); err == nil {
				t.Error("no error")
			}
			if !maps.EqualFunc(before, onDisk(t, dir), slices.Equal) {
				t.Error("files changed")
			}
		})
	}
}

func TestTheManifestIsNotTrusted(t *testing.T) {
	archive := "-- out/.skillatlas-site --\n" + manifestHead + "\n"
	for _, name := range []string{"../x.html", "item/../../x.html", "item/../notes.md", "notes.md", ".git/config", "topic/x.html"} {
		archive += contentHash([]byte("x\n")) + " " + name + "\n"
	}
	dir := testenv.Repo(t, archive+"-- x.html --\nx\n-- out/notes.md --\nx\n-- out/.git/config --\nx\n-- out/topic -> .. --\n")
	_, err := write(t.Context(), filepath.Join(dir, "out"), contents{})
	testenv.Must(t, err)
	wantNames(t, dir, "out/.git/config out/.skillatlas-site out/notes.md x.html")
}

func TestACancelledRunStopsAndKeepsTheEarlierManifest(t *testing.T) {
	dir := t.TempDir()
	_, err := write(t.Context(), dir, contents{"index.html": {1}, "item/a.html": {1}})
	testenv.Must(t, err)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err = write(stopped, dir, contents{"index.html": {2}, "item/a.html": {2}}); err == nil {
		t.Fatal("it went on")
	}
	_, err = write(t.Context(), dir, contents{"index.html": {3}})
	testenv.Must(t, err)
	wantNames(t, dir, ".skillatlas-site index.html")
}

func TestAManifestOfVersion1StillOpens(t *testing.T) {
	const hashOfX = "73cb3858a687a8494ca3323053016282"
	dir := testenv.Repo(t, "-- .skillatlas-site --\nskillatlas site 1\n"+hashOfX+" item/old.html\n-- item/old.html --\nx\n")
	_, err := write(t.Context(), dir, contents{"index.html": {1}})
	testenv.Must(t, err)
	wantNames(t, dir, ".skillatlas-site index.html")
}

func TestTwoRunsAtOnceTakeTurns(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for run := range 4 {
		files := contents{}
		for i := range 100 {
			files[fmt.Sprintf("item/%d.html", i)] = fmt.Appendf(nil, "%d %d", run, i)
		}
		runs.Go(func() {
			if _, err := write(t.Context(), dir, files); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	files := onDisk(t, dir)
	last, _, _ := strings.Cut(string(files["item/0.html"]), " ")
	for i := range 100 {
		if got := string(files[fmt.Sprintf("item/%d.html", i)]); got != fmt.Sprint(last, " ", i) {
			t.Errorf("file %d holds %q after run %s", i, got, last)
		}
	}
	_, err := write(t.Context(), dir, contents{})
	testenv.Must(t, err)
	wantNames(t, dir, ".skillatlas-site")
}

func write(ctx context.Context, dir string, c contents) (Outcome, error) {
	return Write(ctx, dir, c.files())
}

func TestARunThatFailsHalfwayLeavesOnlyFilesThatTheNextMayRemove(t *testing.T) {
	dir := t.TempDir()
	files := contents{"item/a.html": {1}}.files()
	files["item/b.html"] = func() ([]byte, error) {
		for { // Wait until the first file has been written.
			if _, err := os.Stat(filepath.Join(dir, "item", "a.html")); err == nil {
				return nil, io.ErrUnexpectedEOF
			}
			runtime.Gosched()
		}
	}
	if _, err := Write(t.Context(), dir, files); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Fatalf("got %v", err)
	}
	outcome, err := write(t.Context(), dir, contents{"index.html": {1, 2}})
	testenv.Must(t, err)
	if outcome.Removed != 1 || outcome.Size != 2 {
		t.Errorf("got %+v", outcome)
	}
}
