package check

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/yamlfile"
)

// LoadBaseline reads the baseline in a file.
func LoadBaseline(file string) ([]BaselineEntry, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; create it with --write-baseline %[1]s", file)
	}
	if err != nil {
		return nil, err
	}
	entries, err := ParseBaseline(data)
	if err != nil {
		return nil, fmt.Errorf("the baseline %s: %w", file, err)
	}
	return entries, nil
}

// SaveBaseline writes a baseline to a file. It refuses to overwrite an existing file unless that file is empty or is a baseline.
func SaveBaseline(file string, entries []BaselineEntry) error {
	return disk.Update(file, func(old io.Reader) ([]byte, error) {
		data, err := io.ReadAll(old)
		if err != nil {
			return nil, err
		}
		if text := yamlfile.Text(data); strings.TrimSpace(text) != "" && !isBaseline(text) {
			return nil, fmt.Errorf("%s is not a baseline, so it was left as it is; name another file", file)
		}
		var text bytes.Buffer
		err = WriteBaseline(&text, entries)
		return text.Bytes(), err
	})
}

var (
	conflictMarks = regexp.MustCompile(`(?m)^(<{7}|\|{7}|={7}|>{7}).*\n?`)
	findingsKey   = regexp.MustCompile(`\bfindings"?:`)
)

// isBaseline reports whether a text is a baseline. It accepts one with merge conflict markers, and a damaged one that still
// has its header.
func isBaseline(text string) bool {
	text = conflictMarks.ReplaceAllString(text, "")
	if strings.HasPrefix(text, strings.TrimSpace(header)) {
		return true
	}
	_, err := ParseBaseline([]byte(text))
	// A .skillatlas.yaml that holds only a version also parses as a baseline, so the findings key is required too.
	return err == nil && findingsKey.MatchString(text)
}
