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

// Store is an open Bleve index.
type Store struct {
	index bleveindex.Index
	// release unlocks or removes the index's folder. It is called after the index is closed.
	release func() error
}

// OpenCached opens the index in dir, and empties it if it is damaged or of another format. Bleve maps its files into memory without
// checking them, so damage must be found before Bleve opens them. A checksum does that, which is written only when the store is closed.
func OpenCached(dir, format string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, errors.Join(errors.New("cannot lock the cache"), err)
	}
	checksumPath := filepath.Join(dir, "checksum")
	path, err := findIntactOrCreateIndexDir(dir, checksumPath, format)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return openStoreAt(path, func() error {
		// Errors are ignored here. If the cache was deleted or the disk is full, the next start finds no
		// checksum and rebuilds the index.
		if sum, err := checksumIndexDir(path, format); err == nil {
			_ = os.WriteFile(checksumPath, []byte(sum), 0o600)
		}
		return lock.Unlock()
	})
}

// OpenPrivate opens an empty store in a temporary folder, since Bleve merges segments only on disk.
// Without such a folder it uses memory.
func OpenPrivate() (*Store, error) {
	dir, remove, err := disk.TempFolder()
	if err != nil {
		return OpenInMemory()
	}
	return openStoreAt(dir, remove)
}

// OpenInMemory opens an empty store in memory. It never merges segments, so it grows with every edit.
func OpenInMemory() (*Store, error) { return openStoreAt("", func() error { return nil }) }

func openStoreAt(path string, release func() error) (*Store, error) {
	// Documents arrive already tokenized, so one analysis worker is enough.
	queue := bleveindex.NewAnalysisQueue(1)
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path":         path,
		"bolt_timeout": "1s",
		// With Bleve's default merge settings, a new index is merged over and over, and a small edit rewrites a large segment.
		"scorchMergePlanOptions": map[string]any{"FloorSegmentSize": 50, "MaxSegmentsPerTier": 30},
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

// findIntactOrCreateIndexDir returns the index folder that matches the recorded checksum, or else a new one, and removes any other. A new
// folder gets a new name, so that a running process whose cache was deleted cannot write into the new index.
func findIntactOrCreateIndexDir(dir, checksumPath, format string) (path string, err error) {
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
		if sum, err := checksumIndexDir(folder, format); err == nil && sum == string(want) {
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

func checksumIndexDir(dir, format string) (string, error) {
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
