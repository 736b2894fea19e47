package git

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
)

// Grep lists the tracked files below a folder that hold one of some texts, in any ASCII case. With no commit named, it searches
// the working tree. It searches every file as bytes, whatever its attributes say, and fails if any cannot be read.
func Grep(ctx context.Context, dir, commit string, texts []string) (map[string]bool, error) {
	args := []string{"grep", "-l", "-z", "-F", "-i", "--text", "--no-textconv", "--no-color", "--no-full-name", "-f", "-"}
	prefix := ""
	if commit != "" {
		args, prefix = append(args, commit), commit+":"
	}
	cmd := gitRunner{dir: dir}.buildCommand(ctx, append(args, "--")...)
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(strings.Join(texts, "\n")), &stdout, &stderr
	err := cmd.Run()
	if stderr.Len() > 0 { // Git goes on after a file that it cannot read.
		return nil, errors.New(errorSummary(stderr.String()))
	}
	const noMatch = 1
	if exit, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || exit.ExitCode() != noMatch) {
		return nil, err
	}
	found := map[string]bool{}
	for name := range strings.SplitSeq(stdout.String(), "\x00") {
		found[strings.TrimPrefix(name, prefix)] = true
	}
	return found, nil
}
