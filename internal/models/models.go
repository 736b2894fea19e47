// Package models lists the embedding models that skillatlas knows, downloads them and finds them on
// disk. No other package downloads a model.
package models

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Model is an embedding model that can be downloaded.
type Model struct {
	Name string
	// Repository is the model's name on the Hugging Face hub.
	Repository string
	Files      []File
}

// File is one file of a model. Its size and hash are fixed here, since the hub's main branch can change.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// Known lists the embedding models that can be downloaded. The first model is the default for downloading. If several models are
// downloaded, the last downloaded model in this list is used by default.
var Known = []Model{
	{"english", "sentence-transformers/all-MiniLM-L6-v2", []File{
		{"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
		{"tokenizer.json", 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
		{"model.safetensors", 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
	}},
	{"multilingual", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", []File{
		{"config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
		{"tokenizer.json", 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
		{"model.safetensors", 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
	}},
}

// Names lists the known models' names.
func Names() []string {
	var names []string
	for _, m := range Known {
		names = append(names, m.Name)
	}
	return names
}

// Named returns the known embedding model with the given name.
func Named(name string) (Model, error) {
	if at := slices.Index(Names(), name); at >= 0 {
		return Known[at], nil
	}
	return Model{}, fmt.Errorf("there is no model %q; the models are %s", name, strings.Join(Names(), " and "))
}

// Size returns the total size of the model's files in bytes.
func (m Model) Size() (size int64) {
	for _, file := range m.Files {
		size += file.Size
	}
	return size
}

// Store is the folder that holds the downloaded embedding models.
type Store string

// UserStore returns the store in the user's cache.
func UserStore() (Store, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder to keep models in: %w", err)
	}
	return Store(filepath.Join(dir, "skillatlas", "models")), nil
}

// Dir returns the folder that holds a model once it is downloaded.
func (s Store) Dir(m Model) string { return filepath.Join(string(s), m.Name) }

// sidecarFilePath returns the path of a hidden file that belongs to a model, such as its lock.
func (s Store) sidecarFilePath(m Model, kind string) string {
	return filepath.Join(string(s), "."+m.Name+"."+kind)
}

// Has reports whether a model is downloaded. Its folder is created only when the download is complete.
func (s Store) Has(m Model) bool {
	_, err := os.Stat(s.Dir(m))
	return s != "" && err == nil
}

// Default returns the model to use when none is named.
func (s Store) Default() (Model, bool) {
	for _, m := range slices.Backward(Known) {
		if s.Has(m) {
			return m, true
		}
	}
	return Model{}, false
}

// Remove deletes a downloaded model, and anything that an interrupted download has left behind.
func (s Store) Remove(m Model) error {
	if _, err := os.Stat(s.sidecarFilePath(m, "partial")); err != nil && !s.Has(m) {
		return fmt.Errorf("the model %s is not pulled", m.Name)
	}
	lock, err := s.acquireDownloadLock(m)
	if err != nil {
		return err
	}
	return cmp.Or(os.RemoveAll(s.Dir(m)), os.RemoveAll(s.sidecarFilePath(m, "partial")), os.RemoveAll(s.sidecarFilePath(m, "stamp")),
		lock.Unlock())
}

// Off is the value of the model setting that turns embeddings off.
const Off = "off"

// Resolve returns the model folder for a setting, which is a model's name, a folder or "off". The result is "" if no model is to be used.
func (s Store) Resolve(setting string) (string, error) {
	switch m, unknown := Named(setting); {
	case setting == Off:
		return "", nil
	case setting == "":
		if m, found := s.Default(); found {
			return s.Dir(m), s.Check(m)
		}
		return "", nil
	case unknown == nil && s.Has(m):
		return s.Dir(m), s.Check(m)
	case unknown == nil:
		return "", fmt.Errorf("the model %s is not pulled; run: skillatlas model pull %s", m.Name, m.Name)
	}
	if info, err := os.Stat(setting); err != nil || !info.IsDir() {
		return "", fmt.Errorf("model takes %s, %s or a folder, and %q is none of them", strings.Join(Names(), ", "), Off, setting)
	}
	return setting, nil
}
