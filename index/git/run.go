// Package git fetches remote repositories and reads history, with the system's
// git so that the user's credentials work. It never prompts, and never runs a
// program that a repository configures.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// hardening holds the options that keep git from prompting or running a repository's programs. They override every configuration file.
var hardening = []string{
	"--no-pager", "--no-optional-locks", "--literal-pathspecs",
	"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.askPass=",
	"-c", "credential.interactive=never", "-c", "log.showSignature=false", "-c", "submodule.recurse=false",
	"-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false",
	"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=30",
}

// removedVariables are taken out of git's environment. They would point it at another repository, as inside a pre-commit hook, make it
// prompt, or hand it skillatlas's token.
var removedVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_NAMESPACE",
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "SSH_ASKPASS", "SKILLATLAS_TOKEN",
}

// gitRunner runs git in a folder. All of the program's calls to git go through it.
type gitRunner struct {
	dir string
	// remote is the address of "origin". Without one, git may not use the network at all, so a partial clone cannot fetch missing
	// files by itself.
	remote string
	// noUserConfig makes git ignore the configuration files and the GIT_* variables of the user and the system.
	noUserConfig bool
}

// ErrNotInstalled is the error of every command on a machine without git.
var ErrNotInstalled = errors.New("git is not installed, or not on the PATH")

// RunWithoutUserConfig runs a command in a repository that skillatlas itself makes, such as the demo's.
// It ignores the user's git settings, which might sign commits or run filters.
func RunWithoutUserConfig(ctx context.Context, dir string, args ...string) error {
	_, err := gitRunner{dir: dir, noUserConfig: true}.run(ctx, args...)
	return err
}

func (c gitRunner) buildCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(hardening, args)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = c.dir, c.buildEnvironment(), time.Second
	detachFromTerminal(cmd)
	return cmd
}

func (c gitRunner) run(ctx context.Context, args ...string) (string, error) {
	cmd := c.buildCommand(ctx, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	switch {
	case err == nil:
		return strings.TrimSuffix(stdout.String(), "\n"), nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNotInstalled
	case stderr.Len() == 0:
		return "", fmt.Errorf("git failed: %w", err)
	}
	return "", errors.New(errorSummary(withoutCredentials(stderr.String(), c.remote)))
}

func (c gitRunner) buildEnvironment() []string {
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(removedVariables, name) || c.noUserConfig && strings.HasPrefix(name, "GIT_")
	})
	if c.noUserConfig {
		env = append(env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	}
	env = append(env, "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never",
		"GIT_NO_LAZY_FETCH=1", "LC_ALL=C")
	if c.remote == "" {
		return append(env, "GIT_ALLOW_PROTOCOL=")
	}
	// Settings that are passed in environment variables appear in no file and in no command line, so credentials do not leak.
	settings, secrets := gitSettingsForOrigin(c.remote)
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for pair := range slices.Chunk(settings, 2) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, pair[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, pair[1]))
		count++
	}
	return append(append(env, secrets...), "GIT_ALLOW_PROTOCOL=file:git:http:https:ssh", fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
}

// errorSummary returns the first lines of git's error output, which name the cause, as one line.
func errorSummary(stderr string) string {
	var lines []string
	for line := range strings.Lines(stderr) {
		line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "fatal: "), "error: ")
		if line != "" && !strings.HasPrefix(line, "hint:") && (len(lines) < 2 || len(lines) == 2 && strings.HasSuffix(lines[1], ":")) {
			lines = append(lines, strings.TrimSuffix(line, "."))
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), ":; ", ": ")
}
