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
	// lengths has a bit for each length of name with a given first and middle letter. That rules out most words without
	// hashing them. With the map alone, BenchmarkStage/edges takes a fifth longer.
	lengths [1024]uint64
}

func shapeOf(name string) (slot int, bit uint64) {
	return int(name[0]&31)<<5 | int(name[len(name)/2]&31), 1 << (len(name) & 63)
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
	slot, bit := shapeOf(name)
	t.lengths[slot] |= bit
}

// lookup returns the namespaces in which word is a name.
func (t *nameTable) lookup(word string) resolve.Namespaces {
	if word == "" {
		return 0
	}
	if slot, bit := shapeOf(word); t.lengths[slot]&bit == 0 {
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
