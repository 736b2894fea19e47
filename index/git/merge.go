package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Merge applies to ours the changes that lead from base to theirs. The texts must have "\n" line ends. If both sides change the same
// place, it returns no text, but the lines of ours at which those clashes start.
func Merge(ctx context.Context, ours, base, theirs string) (merged string, clashes []int, err error) {
	dir, err := os.MkdirTemp("", "skillatlas-merge-")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	size := 7 // The markers of a clash must be longer than any that the texts hold themselves.
	for name, text := range map[string]string{"ours": ours, "base": base, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return "", nil, err
		}
		for _, sign := range "<=>" {
			for strings.Contains(text, strings.Repeat(string(sign), size)) {
				size *= 2
			}
		}
	}
	out, err := gitRunner{dir: dir, noUserConfig: true}.buildCommand(ctx,
		"-c", "merge.conflictStyle=merge", "merge-file", "--stdout", fmt.Sprintf("--marker-size=%d", size), "ours", "base", "theirs").Output()
	if err == nil {
		return string(out), nil, nil
	}
	// The exit status counts the clashes, up to 127.
	if exit, is := errors.AsType[*exec.ExitError](err); !is || exit.ExitCode() < 1 || exit.ExitCode() > 127 {
		return "", nil, fmt.Errorf("git could not merge: %w", err)
	}
	return "", clashLines(ours, string(out), size), nil
}

// clashLines finds our side of each clash in our own text. The lines of the merged text differ by the changes that did not clash.
func clashLines(ours, marked string, size int) (lines []int) {
	from := 0
	for {
		kept, rest, found := strings.Cut(marked, strings.Repeat("<", size)+" ours\n")
		if !found {
			return lines
		}
		before, after, _ := strings.Cut(rest, strings.Repeat("=", size)+"\n")
		marked = after
		// The line above the clash is on both sides, and tells apart places with the same text.
		above := kept[strings.LastIndexByte(strings.TrimSuffix(kept, "\n"), '\n')+1:]
		if at := strings.Index(ours[from:], above+strings.TrimSuffix(before, "\n")); at >= 0 {
			from += at + len(above)
		}
		lines = append(lines, 1+strings.Count(ours[:from], "\n"))
	}
}
