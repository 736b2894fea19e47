// Package store keeps postings, their dictionary and a payload for each document
// in Bleve's scorch index. It neither analyzes nor ranks, and no other package
// imports Bleve. contract_test.go pins what it assumes of Bleve.
package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleveindex "github.com/blevesearch/bleve_index_api"
	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"github.com/skillatlas/skillatlas/index/disk"
)

// Store is an open Bleve index and the place where it lives.
type Store struct {
	index bleveindex.Index
	// release gives up the place, once the index is closed.
	release func() error
}

// OpenCached opens the index in dir, and empties it if it is damaged or of another format.
// Bleve maps its files into memory and trusts them, so damage has to be found
// before it looks. Only a clean close writes the checksum that shows it intact.
func OpenCached(dir, format string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, errors.Join(errors.New("cannot lock the cache"), err)
	}
	checksumPath := filepath.Join(dir, "checksum")
	path, err := intactOrNew(dir, checksumPath, format)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return openAt(path, func() error {
		// Without a checksum the next start rebuilds, which is all that a cache
		// deleted or filled up meanwhile should cost.
		if sum, err := checksum(path, format); err == nil {
			_ = os.WriteFile(checksumPath, []byte(sum), 0o600)
		}
		return lock.Unlock()
	})
}

// OpenPrivate prefers a temporary folder, as Bleve merges segments only on disk.
func OpenPrivate() (*Store, error) {
	dir, remove, err := disk.TempFolder()
	if err != nil {
		return OpenInMemory()
	}
	return openAt(dir, remove)
}

// OpenInMemory never merges segments, so it grows with every edit.
func OpenInMemory() (*Store, error) { return openAt("", func() error { return nil }) }

func openAt(path string, release func() error) (*Store, error) {
	// Documents arrive analysed, so the queue has next to nothing to do.
	queue := bleveindex.NewAnalysisQueue(1)
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path":         path,
		"bolt_timeout": "1s",
		// By default a first build is merged over and over, and a small edit
		// rewrites a large segment.
		"scorchMergePlanOptions": map[string]any{"FloorSegmentSize": 50, "MaxSegmentsPerTier": 12},
	}, queue)
	if err == nil {
		err = engine.Open()
	}
	if err != nil {
		queue.Close()
		return nil, errors.Join(err, os.RemoveAll(path), release())
	}
	return &Store{index: engine, release: func() error {
		queue.Close()
		return release()
	}}, nil
}

// Close closes the store. Only a closed store is reused by the next OpenCached.
func (s *Store) Close() error { return errors.Join(s.index.Close(), s.release()) }

// intactOrNew keeps the folder that has the recorded checksum and removes any other.
// A new folder gets a new name, so that a process whose cache was deleted under
// it cannot write into its successor's.
func intactOrNew(dir, checksumPath, format string) (path string, err error) {
	const prefix = "bleve"
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	want, _ := os.ReadFile(checksumPath) // if it is missing, no folder matches
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		folder := filepath.Join(dir, entry.Name())
		if sum, err := checksum(folder, format); err == nil && sum == string(want) {
			path = folder
		} else if err := os.RemoveAll(folder); err != nil {
			return "", err
		}
	}
	if path != "" {
		return path, nil
	}
	return os.MkdirTemp(dir, prefix)
}

func checksum(dir, format string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	sum := xxhash.New()
	for _, entry := range entries {
		file, err := os.Open(filepath.Join(dir, entry.Name()))
		if err != nil {
			return "", err
		}
		_, _ = sum.WriteString(entry.Name())
		_, err = io.Copy(sum, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%s %x\n", format, sum.Sum64()), nil
}
