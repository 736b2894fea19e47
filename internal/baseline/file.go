package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Load reads the baseline in a file.
func Load(file string) ([]Entry, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; create it with --write-baseline %[1]s", file)
	}
	if err != nil {
		return nil, err
	}
	entries, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("the baseline %s: %w", file, err)
	}
	return entries, nil
}

// Save writes a baseline to a file.
func Save(file string, entries []Entry) error {
	// A baseline is replaced even in the middle of a merge, but no other file is.
	if old, err := os.ReadFile(file); err == nil && len(bytes.TrimSpace(old)) > 0 && !bytes.Contains(old, []byte("findings:")) {
		return fmt.Errorf("%s is not a baseline, so it was left as it is; name another file", file)
	}
	var text bytes.Buffer
	if err := Write(&text, entries); err != nil {
		return err
	}
	return os.WriteFile(file, text.Bytes(), 0o644) //nolint:gosec // It is meant to be committed and shared.
}
