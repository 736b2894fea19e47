package site

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
)

const (
	manifestFile = ".skillatlas-site"
	manifestHead = "skillatlas site 1"
)

// fileHashManifest maps each file that was written to a folder to the hash of its content.
// While a run is replacing a file, the manifest has both its old and its new hash.
type fileHashManifest map[string][]string

func contentHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// parseManifest reads a manifest. It skips any path that a catalogue cannot hold, so an edited manifest cannot get other files removed.
func parseManifest(text string) (m fileHashManifest, ok bool) {
	head, entries, _ := strings.Cut(text, "\n")
	m = fileHashManifest{}
	for line := range strings.Lines(entries) {
		if sum, name, _ := strings.Cut(strings.TrimSpace(line), " "); ownName.MatchString(name) {
			m.addFileHash(name, sum)
		}
	}
	return m, strings.TrimSpace(head) == manifestHead
}

func (m fileHashManifest) addFileHash(name, sum string) {
	if !slices.Contains(m[name], sum) {
		m[name] = append(m[name], sum)
	}
}

func (m fileHashManifest) serialize() []byte {
	text := []byte(manifestHead + "\n")
	for _, name := range slices.Sorted(maps.Keys(m)) {
		for _, sum := range m[name] {
			text = append(text, manifestLine(name, sum)...)
		}
	}
	return text
}

func manifestLine(name, sum string) string { return sum + " " + name + "\n" }
