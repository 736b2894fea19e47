package search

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
)

// format changes whenever the same item would be indexed differently.
const format = "3"

// store is an open Bleve index and the place where it lives.
type store struct {
	bleveindex.Index
	// release gives up the place, once the index is closed.
	release func() error
}

// openCached opens the index in dir, and empties it unless its seal holds.
// Bleve maps its files into memory and trusts them, so damage has to be found
// before it looks. The seal is a checksum that only a clean close writes.
func openCached(dir string) (*store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, errors.Join(errors.New("cannot lock the cache"), err)
	}
	sealPath := filepath.Join(dir, "seal")
	path, err := sealedOrNew(dir, sealPath)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return openAt(path, func() error {
		// Without a seal the next start rebuilds, which is all that a cache
		// deleted or filled up meanwhile should cost.
		if seal, err := checksum(path); err == nil {
			_ = os.WriteFile(sealPath, []byte(seal), 0o600)
		}
		return lock.Unlock()
	})
}

// openPrivate prefers a temporary folder, as Bleve merges segments only on disk.
func openPrivate() (*store, error) {
	dir, err := os.MkdirTemp("", "skillatlas-search-")
	if err != nil {
		return openInMemory()
	}
	return openAt(dir, func() error { return os.RemoveAll(dir) })
}

func openInMemory() (*store, error) { return openAt("", func() error { return nil }) }

func openAt(path string, release func() error) (*store, error) {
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
	return &store{Index: engine, release: func() error {
		queue.Close()
		return release()
	}}, nil
}

func (s *store) close() error { return errors.Join(s.Close(), s.release()) }

// sealedOrNew keeps the folder that the seal vouches for and removes any other.
// A new folder gets a new name, so that a process whose cache was deleted under
// it cannot write into its successor's.
func sealedOrNew(dir, sealPath string) (path string, err error) {
	const prefix = "bleve"
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	seal, _ := os.ReadFile(sealPath) // a missing seal vouches for nothing
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		folder := filepath.Join(dir, entry.Name())
		if sum, err := checksum(folder); err == nil && sum == string(seal) {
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

func checksum(dir string) (string, error) {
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
