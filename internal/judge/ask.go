package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index/disk"
)

// Ask runs the judging program once in an empty folder, sends it the request, and reads the program's verdicts.
func (p Program) Ask(ctx context.Context, request Request, limit time.Duration) ([]any, error) {
	var input strings.Builder
	if err := request.Write(&input); err != nil {
		return nil, err
	}
	text := input.String()
	if p.isClaude() {
		// Each @ is escaped, because Claude Code attaches any file that an @path in the prompt names, even when all tools are disabled.
		text = strings.ReplaceAll(text, "@", `\u0040`)
	}
	folder, remove, err := disk.TempFolder()
	if err != nil {
		return nil, err
	}
	defer func() { _ = remove() }()

	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer came within the time limit of %s; --timeout sets it", limit))
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, stderr := &sizeLimitedOutput{stop: stop}, &sizeLimitedOutput{stop: stop}
	cmd := exec.CommandContext(ctx, p.Path, p.arguments...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = folder, strings.NewReader(text), stdout, stderr
	cmd.Env = append(cmd.Environ(), "PATH="+strings.Join(p.folders, string(filepath.ListSeparator)))
	cmd.WaitDelay = 2 * time.Second // for a child that keeps the pipes open
	stopWithChildren(cmd)
	failure := cmd.Run()
	if failure != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	entries, err := Read(bytes.NewReader(stdout.data))
	if _, told := errors.AsType[clientError](err); told || failure == nil || errors.Is(failure, exec.ErrWaitDelay) {
		return entries, err
	}
	for _, said := range [][]byte{stderr.data, stdout.data} {
		said = bytes.TrimSpace(said)
		if len(said) > 0 {
			return nil, fmt.Errorf("%w, saying %s", failure, quoteEndOfOutput(string(said)))
		}
	}
	return nil, failure
}

// sizeLimitedOutput collects a program's output, and stops the program if the output exceeds the size limit.
type sizeLimitedOutput struct {
	data []byte
	stop context.CancelCauseFunc
}

func (b *sizeLimitedOutput) Write(data []byte) (int, error) {
	if len(b.data)+len(data) > maxAnswerBytes {
		b.stop(errTooLong)
		return 0, errTooLong
	}
	b.data = append(b.data, data...)
	return len(data), nil
}
