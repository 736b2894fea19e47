package calls

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/resolve"
)

// nameTable holds every name of an agent, skill or command, in lower case.
type nameTable struct {
	spaces map[string]resolve.Namespaces
	// dotted holds the first part of each name with a dot, such as "post" of "post.draft".
	dotted map[string]bool
	shapes wordShapes
}

// wordShapes has a bit for each length of word with a given first and middle letter. That rules out most words without hashing them.
// With maps alone, BenchmarkStage/edges takes a fifth longer.
type wordShapes [1024]uint64

func shapeOf(word string) (slot int, bit uint64) {
	return int(word[0]&31)<<5 | int(word[len(word)/2]&31), 1 << (len(word) & 63)
}

func (s *wordShapes) add(word string) {
	slot, bit := shapeOf(word)
	s[slot] |= bit
}

// mayHold is true for each word that was added, in any letter case, and for few others.
func (s *wordShapes) mayHold(word string) bool {
	if word == "" {
		return false
	}
	slot, bit := shapeOf(word)
	return s[slot]&bit != 0
}

func (t *nameTable) add(name string, in resolve.Namespaces) {
	if name == "" {
		return
	}
	t.spaces[name] |= in
	if first, _, found := strings.Cut(name, "."); found {
		if t.dotted == nil {
			t.dotted = map[string]bool{}
		}
		t.dotted[first] = true
	}
	t.shapes.add(name)
}

// lookup returns the namespaces in which word is a name.
func (t *nameTable) lookup(word string) resolve.Namespaces {
	if !t.shapes.mayHold(word) {
		return 0
	}
	return t.spaces[strings.ToLower(word)]
}

// digest changes with any name or namespace, whatever their order.
func (t *nameTable) digest() (sum uint64) {
	for name, in := range t.spaces {
		sum += xxhash.Sum64String(name) * (2*uint64(in) + 1)
	}
	return sum
}
