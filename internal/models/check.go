package models

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/skillatlas/skillatlas/index/disk"
)

// ErrDamaged says that a pulled model is no longer what was pulled.
var ErrDamaged = errors.New("is damaged")

// Check fails for a model whose files have changed since its pull, as changed weights
// still give vectors. It hashes them only if a size or a time differs from the one noted.
func (s Store) Check(m Model) error {
	noted, err := os.ReadFile(s.beside(m, "stamp"))
	if err != nil || string(noted) == s.stamp(m) {
		return nil //nolint:nilerr // Without a note it was put there by hand, and counts as any folder.
	}
	if !s.Intact(m) {
		return fmt.Errorf("the model %s %w; run: skillatlas model pull %s", m.Name, ErrDamaged, m.Name)
	}
	s.noteStamp(m)
	return nil
}

// noteStamp may fail, as in a cache that is read-only.
func (s Store) noteStamp(m Model) {
	_ = disk.WriteCache(s.beside(m, "stamp"), disk.Bytes([]byte(s.stamp(m))))
}

func (s Store) stamp(m Model) (stamp string) {
	for _, file := range m.Files {
		if info, err := os.Stat(filepath.Join(s.Dir(m), file.Name)); err == nil {
			stamp += fmt.Sprintln(file.Name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}
