package site

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	manifestFile = ".skillatlas-site"
	manifestHead = "skillatlas site 1"
)

// manifest holds the files that were written to a folder, each with the hashes of what it may hold.
// It has two for a file only while a run is replacing it.
type manifest map[string][]string

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// parseManifest trusts no path: one that a catalogue cannot hold is passed over.
func parseManifest(text string) (m manifest, ok bool) {
	head, entries, _ := strings.Cut(text, "\n")
	m = manifest{}
	for line := range strings.Lines(entries) {
		if sum, name, _ := strings.Cut(strings.TrimSpace(line), " "); ownName.MatchString(name) {
			m.add(name, sum)
		}
	}
	return m, strings.TrimSpace(head) == manifestHead
}

func (m manifest) add(name, sum string) {
	if !slices.Contains(m[name], sum) {
		m[name] = append(m[name], sum)
	}
}

func (m manifest) bytes() []byte {
	text := []byte(manifestHead + "\n")
	for _, name := range slices.Sorted(maps.Keys(m)) {
		for _, sum := range m[name] {
			text = fmt.Appendf(text, "%s %s\n", sum, name)
		}
	}
	return text
}
