package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/baseline"
)

func readBaseline(file string) ([]baseline.Entry, error) {
	if file == "" {
		return nil, nil
	}
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; create it with --write-baseline %[1]s", file)
	}
	if err != nil {
		return nil, err
	}
	entries, err := baseline.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("the baseline %s: %w", file, err)
	}
	return entries, nil
}

func writeBaseline(cmd *cobra.Command, file string, entries []baseline.Entry) error {
	// A baseline is replaced even in the middle of a merge, but no other file is.
	if old, err := os.ReadFile(file); err == nil && len(bytes.TrimSpace(old)) > 0 && !bytes.Contains(old, []byte("findings:")) {
		return fmt.Errorf("%s is not a baseline, so it was left as it is; name another file", file)
	}
	var text bytes.Buffer
	if err := baseline.Write(&text, entries); err != nil {
		return err
	}
	if err := os.WriteFile(file, text.Bytes(), 0o644); err != nil { //nolint:gosec // It is meant to be committed and shared.
		return err
	}
	cmd.Printf("Recorded %s in %s.\n", counted(len(entries), "finding"), plain(file))
	return nil
}

func baselineEntries(snapshot *index.Snapshot, findings []model.Finding) []baseline.Entry {
	entries := make([]baseline.Entry, len(findings))
	for i, finding := range findings {
		// A finding on a file that holds no item goes by its message alone.
		text, _ := snapshot.ReadFile(finding.Item, finding.Path)
		line := ""
		if lines := strings.SplitN(text, "\n", finding.Line+1); len(lines) >= finding.Line {
			line = lines[finding.Line-1]
		}
		entries[i] = baseline.NewEntry(finding, line, len(snapshot.Repos) > 1)
	}
	return entries
}
