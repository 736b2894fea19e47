package e2e

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestChangesFollowsEditsCommitsAndBranches(t *testing.T) {
	t.Parallel()
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	testenv.Must(t, err)
	git := func(args ...string) { testenv.Git(t, sources[0], args...) }
	p := newPage(t, serve(t, sources...))
	p.open("/changes")
	p.see(".reviewed", "time-agent")
	git("checkout", "-q", "main")
	p.see(".verdict", "touches no extension")
	testenv.Must(t, disk.ExtractTxtar(sources[0], described("feeder", "Feeds the walrus. Use when the walrus is hungry.")))
	p.see(".reviewed", "feeder")
	git("add", "-A")
	git("commit", "-q", "-m", "Feed the walrus")
	p.see(".verdict", "touches no extension")
	p.follow("[data-target]", "Feed the walrus")
	p.see(".reviewed", "feeder")
}
