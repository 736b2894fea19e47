package models

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var contents = map[string]string{"config.json": "{}", "model.safetensors": "some weights"}

func tiny() Model {
	m := Model{Name: "tiny", Repository: "owner/tiny"}
	for _, name := range []string{"config.json", "model.safetensors"} {
		m.Files = append(m.Files, File{name, int64(len(contents[name])), fmt.Sprintf("%x", sha256.Sum256([]byte(contents[name])))})
	}
	return m
}

func send(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

// pull takes tiny from a mirror whose weights come from a handler.
func pull(ctx context.Context, t *testing.T, store Store, weights http.HandlerFunc, report func(int64)) error {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle("/mirror/owner/tiny/resolve/main/config.json", send(contents["config.json"]))
	mux.Handle("/mirror/owner/tiny/resolve/main/model.safetensors", http.RedirectHandler("/blob", http.StatusFound))
	mux.Handle("/blob", weights)
	server := httptest.NewServer(mux)
	defer server.Close()
	t.Setenv("HF_ENDPOINT", strings.Replace(server.URL, "://", "://user:hunter2@", 1)+"/mirror/")
	hub, err := Hub()
	if err != nil {
		t.Fatal(err)
	}
	return store.Pull(ctx, hub, tiny(), report)
}

func leftIn(store Store) []string {
	names, _ := fs.Glob(os.DirFS(string(store)), "*")
	return slices.DeleteFunc(names, func(name string) bool { return path.Ext(name) == ".lock" })
}

func TestAPullIsWholeAndRepairsDamage(t *testing.T) {
	store := Store(filepath.Join(t.TempDir(), "models"))
	for range 2 {
		var done int64
		err := pull(t.Context(), t, store, send(contents["model.safetensors"]), func(n int64) { done = n })
		if err != nil || !store.Intact(tiny()) || done != tiny().Size() || !slices.Equal(leftIn(store), []string{".tiny.stamp", "tiny"}) {
			t.Fatalf("after %d bytes it holds %v: %v", done, leftIn(store), err)
		}
		if err := os.WriteFile(filepath.Join(store.Dir(tiny()), "config.json"), []byte("[]"), 0o600); err != nil || store.Intact(tiny()) {
			t.Fatalf("damage goes unseen: %v", err)
		}
	}
}

func TestAFailedPullLeavesNothing(t *testing.T) {
	for want, weights := range map[string]http.HandlerFunc{
		"its SHA-256 is": send("same weights"),
		"has 12 bytes":   send("some weights, and more"),
		"404":            http.NotFound,
		"after 4 of 12": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "12")
			send("some")(w, r)
		},
	} {
		store := Store(t.TempDir())
		said := fmt.Sprint(pull(t.Context(), t, store, weights, func(int64) {}))
		if !strings.Contains(said, want) || strings.Contains(said, "hunter2") || len(leftIn(store)) > 0 {
			t.Errorf("want %q, got %q, and it holds %v", want, said, leftIn(store))
		}
	}
}

func TestAnInterruptedPullLeavesNothingAndASecondIsRefused(t *testing.T) {
	store := Store(t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var second error
	err := pull(ctx, t, store, func(w http.ResponseWriter, r *http.Request) {
		send("some")(w, r)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}, func(done int64) {
		if done > 2 {
			second = pull(t.Context(), t, store, http.NotFound, func(int64) {})
			interrupt()
		}
	})
	if err == nil || len(leftIn(store)) > 0 || !strings.Contains(fmt.Sprint(second), "another skillatlas") {
		t.Errorf("got %v and %v, and it holds %v", err, second, leftIn(store))
	}
}

func TestChangedWeightsAreDamageButANewTimeIsNot(t *testing.T) {
	store := Store(t.TempDir())
	if err := pull(t.Context(), t, store, send(contents["model.safetensors"]), func(int64) {}); err != nil {
		t.Fatal(err)
	}
	weights := filepath.Join(store.Dir(tiny()), "model.safetensors")
	for i, text := range []string{"some weights", "same weights"} {
		err := errors.Join(os.WriteFile(weights, []byte(text), 0o600), os.Chtimes(weights, time.Time{}, time.Unix(int64(i), 0)))
		if err != nil {
			t.Fatal(err)
		}
		if err := store.Check(tiny()); errors.Is(err, ErrDamaged) != (text != contents["model.safetensors"]) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	if err := store.Remove(tiny()); err != nil || len(leftIn(store)) > 0 {
		t.Errorf("it holds %v: %v", leftIn(store), err)
	}
}

func TestRemoveClearsAKilledPull(t *testing.T) {
	store := Store(t.TempDir())
	if err := errors.Join(os.Mkdir(store.sidecarFilePath(tiny(), "partial"), 0o750), store.Remove(tiny())); err != nil ||
		len(leftIn(store)) > 0 {
		t.Errorf("it holds %v: %v", leftIn(store), err)
	}
}
