package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// stallLimit is how long a download may receive no data before it is cancelled.
const stallLimit = time.Minute

var errNotPinned = errors.New("it is not the file that this skillatlas expects")

// Hub returns the URL of the Hugging Face server from which models are downloaded.
func Hub() (*url.URL, error) {
	hub, err := url.Parse(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil || hub.Host == "" || hub.Scheme != "http" && hub.Scheme != "https" {
		// The error does not include the value of HF_ENDPOINT, because the value may contain a password.
		return nil, errors.New("HF_ENDPOINT must be an address that starts with https:// or http://")
	}
	return hub, nil
}

// Intact reports whether a model is downloaded and every file has the expected size and hash.
func (s Store) Intact(m Model) bool {
	for _, file := range m.Files {
		opened, err := os.Open(filepath.Join(s.Dir(m), file.Name))
		if err != nil || cmp.Or(file.copyAndVerifyHash(io.Discard, opened), opened.Close()) != nil {
			return false
		}
	}
	return true
}

// Pull downloads a model, and calls report with the number of bytes received so far. The model's
// folder is created or replaced only after every file has been checked.
func (s Store) Pull(ctx context.Context, hub *url.URL, m Model, report func(done int64)) error {
	if err := os.MkdirAll(string(s), 0o750); err != nil {
		return err
	}
	lock, err := s.acquireDownloadLock(m)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	// An interrupted download leaves this folder behind, and the next one clears it.
	partial := s.sidecarFilePath(m, "partial")
	defer func() { _ = os.RemoveAll(partial) }()
	if err := cmp.Or(os.RemoveAll(partial), os.Mkdir(partial, 0o750)); err != nil {
		return err
	}
	var done int64
	for _, file := range m.Files {
		address := hub.JoinPath(m.Repository, "resolve", "main", file.Name)
		if err := file.downloadTo(ctx, address, partial, func(n int) { done += int64(n); report(done) }); err != nil {
			return fmt.Errorf("%s was not pulled: %s: %w", m.Name, address.Redacted(), err)
		}
	}
	if err := os.RemoveAll(s.Dir(m)); err != nil {
		return err
	}
	if err := os.Rename(partial, s.Dir(m)); err != nil {
		return err
	}
	s.saveFileMetadata(m)
	return nil
}

func (s Store) acquireDownloadLock(m Model) (*flock.Flock, error) {
	lock := flock.New(s.sidecarFilePath(m, "lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, fmt.Errorf("another skillatlas is pulling %s", m.Name))
	}
	return lock, nil
}

func (f File) downloadTo(ctx context.Context, address *url.URL, dir string, arrived func(n int)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(stallLimit, func() { cancel(fmt.Errorf("nothing came for %v", stallLimit)) })
	defer stalled.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), http.NoBody)
	if err != nil {
		return err
	}
	// The default client takes its proxy from the environment.
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return cmp.Or(context.Cause(ctx), errors.Unwrap(err), err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	out, err := os.Create(filepath.Join(dir, f.Name))
	if err != nil {
		return err
	}
	watched := countingWriter(func(n int) { stalled.Reset(stallLimit); arrived(n) })
	err = cmp.Or(f.copyAndVerifyHash(io.MultiWriter(out, watched), response.Body), out.Sync(), out.Close())
	return cmp.Or(context.Cause(ctx), err)
}

// copyAndVerifyHash copies a file and checks its size and hash. It reads at most one byte more than the expected size.
func (f File) copyAndVerifyHash(to io.Writer, from io.Reader) error {
	digest := sha256.New()
	size, err := io.Copy(io.MultiWriter(to, digest), io.LimitReader(from, f.Size+1))
	switch sum := hex.EncodeToString(digest.Sum(nil)); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the download broke off after %d of %d bytes", size, f.Size)
	case err != nil:
		return err
	case size != f.Size:
		return fmt.Errorf("%w, which has %d bytes", errNotPinned, f.Size)
	case sum != f.SHA256:
		return fmt.Errorf("%w: its SHA-256 is %s, not %s", errNotPinned, sum, f.SHA256)
	}
	return nil
}

// countingWriter discards its data, and calls itself with the number of bytes.
type countingWriter func(n int)

func (c countingWriter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}
