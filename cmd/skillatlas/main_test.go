package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	// The stand-in comes first on PATH, and so hides a real claude from every test.
	testscript.Main(m, map[string]func(){"skillatlas": main, "claude": standIn, "stand-in": standIn})
}

// TestScripts runs each testdata/*.txtar against the real program, with a home
// folder of its own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: ownHome,
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exitsWith},
	})
}

func ownHome(env *testscript.Env) error {
	for _, name := range []string{"HOME", "USERPROFILE", "LocalAppData"} {
		env.Setenv(name, filepath.Join(env.WorkDir, ".home"))
	}
	return nil
}

// exitsWith is the script command "exits STATUS PROGRAM [ARG...]".
func exitsWith(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// The address is known only once the server runs, which a script cannot read.
func TestServeAnswersAndStopsCleanlyOnASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			temp := t.TempDir()
			var stderr bytes.Buffer
			cmd := exec.CommandContext(t.Context(), "skillatlas", "serve", "--demo", "--addr", "127.0.0.1:0")
			cmd.Env, cmd.Stderr = []string{"HOME=" + t.TempDir(), "TMPDIR=" + temp}, &stderr
			stdout, err := cmd.StdoutPipe()
			if err = errors.Join(err, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			line, _ := bufio.NewReader(stdout).ReadString('\n')
			address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
			if err := awaitSearch(address); err != nil {
				t.Fatalf("after %q: %v", line, err)
			}
			// An open page holds such a stream, which must end in good order.
			events, err := http.Get(address + "/api/v1/events")
			if err != nil {
				t.Fatal(err)
			}
			signalled := cmd.Process.Signal(signal)
			_, drained := io.Copy(io.Discard, events.Body)
			if err := errors.Join(signalled, drained, events.Body.Close(), cmd.Wait()); err != nil {
				t.Errorf("%v\n%s", err, &stderr)
			}
			if !strings.Contains(stderr.String(), "Indexed ") {
				t.Errorf("no summary in %q", &stderr)
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 {
				t.Errorf("it left %v behind", left)
			}
		})
	}
}

func awaitSearch(address string) error {
	for range 1200 {
		response, err := http.Get(address + "/readyz")
		if err != nil {
			return err
		}
		if err := response.Body.Close(); err != nil || response.StatusCode == http.StatusOK {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return fmt.Errorf("%s never became ready", address)
}
