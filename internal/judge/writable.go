package judge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckWritable tells, before anyone pays for verdicts, whether they could be saved. It changes nothing.
func CheckWritable(file string) error {
	var probe *os.File
	_, err := os.Lstat(file)
	if !errors.Is(err, fs.ErrNotExist) {
		probe, err = os.OpenFile(file, os.O_RDWR, 0)
	} else if probe, err = os.CreateTemp(filepath.Dir(file), ".skillatlas-"); err == nil {
		defer func() { _ = os.Remove(probe.Name()) }()
	}
	if err != nil {
		return fmt.Errorf("verdicts cannot be written to %s: %w", file, errors.Unwrap(err))
	}
	return probe.Close()
}
