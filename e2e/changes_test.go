package e2e

import (
	"os"
	"os/exec"
	"testing"

	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/fixture"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestChangesFollowsEditsCommitsAndBranches(t *testing.T) {
	sources, err := demo.ExtractWithHistory(t.Context(), t.TempDir())
	testenv.Must(t, err)
	git := func(args ...string) {
		cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=T", "-c", "user.email=t@example.test"}, args...)...)
		cmd.Dir, cmd.Env = sources[0], append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		testenv.Must(t, cmd.Run())
	}
	p := newPage(t, serve(t, sources...))
	p.open("/changes")
	p.see(".reviewed", "time-agent")
	git("checkout", "-q", "main")
	p.see(".verdict", "touches no extension")
	testenv.Must(t, fixture.Extract(sources[0], described("feeder", "Feeds the walrus. Use when the walrus is hungry.")))
	p.see(".reviewed", "feeder")
	git("add", "-A")
	git("commit", "-q", "-m", "Feed the walrus")
	p.see(".verdict", "touches no extension")
	p.follow("[data-target]", "Feed the walrus")
	p.see(".reviewed", "feeder")
}
