package models

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/skillatlas/skillatlas/index/disk"
)

// ErrDamaged means that a model's files have changed since they were downloaded.
var ErrDamaged = errors.New("is damaged")

// Check returns an error if a model's files have changed since they were downloaded, because damaged weights would give wrong
// vectors unnoticed. It hashes the files only if a size or modification time differs from the saved stamp.
func (s Store) Check(m Model) error {
	saved, err := os.ReadFile(s.sidecarFilePath(m, "stamp"))
	if err != nil || string(saved) == s.fileSizesAndTimes(m) {
		return nil // A model without a stamp was put there by hand, and is not checked.
	}
	if !s.Intact(m) {
		return fmt.Errorf("the model %s %w; run: skillatlas model pull %s", m.Name, ErrDamaged, m.Name)
	}
	s.saveFileMetadata(m)
	return nil
}

// saveFileMetadata records the sizes and modification times of a model's files. It ignores errors, since the cache may be read-only.
func (s Store) saveFileMetadata(m Model) {
	_ = disk.WriteCache(s.sidecarFilePath(m, "stamp"), disk.Bytes([]byte(s.fileSizesAndTimes(m))))
}

func (s Store) fileSizesAndTimes(m Model) (stamp string) {
	for _, file := range m.Files {
		if info, err := os.Stat(filepath.Join(s.Dir(m), file.Name)); err == nil {
			stamp += fmt.Sprintln(file.Name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}
