package patch

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// Merge joins patches that were made from the same files. It fails if two of them change the same bytes, or give one file two fates.
// What several of them do alike is done once.
func Merge(patches ...*Patch) (*Patch, error) {
	merged, places := &Patch{}, map[[2]string]int{}
	for _, p := range patches {
		if p.Empty() {
			continue
		}
		merged.prefix = p.prefix
		for _, c := range p.changes {
			key := [2]string{c.from, c.name()}
			if at, found := places[key]; !found {
				places[key], merged.changes = len(merged.changes), append(merged.changes, c)
			} else if !merged.changes[at].absorb(c) {
				return nil, fmt.Errorf("two changes of %s contradict each other", c.name())
			}
		}
	}
	return merged, merged.settle()
}

func (c *change) absorb(other change) bool {
	// An edit may be right only for the file's old place, as that of a relative link is, so it does not join a move.
	if c.to != other.to || !bytes.Equal(c.before, other.before) || c.from != c.to && !slices.Equal(c.edits, other.edits) {
		return false
	}
	for _, e := range other.edits {
		c.edits = withEdit(c.edits, e)
	}
	c.executable = c.executable || other.executable
	return true
}

// Then returns one patch that does what p does and then what next does. next must have been made from the files as p leaves them.
func (p *Patch) Then(next *Patch) (*Patch, error) {
	if p.Empty() {
		return next, nil
	}
	both, places := &Patch{prefix: p.prefix, changes: slices.Clone(p.changes)}, map[string]int{}
	for i, c := range p.changes {
		places[c.to] = i
	}
	for _, c := range cmp.Or(next, &Patch{}).changes {
		at, found := places[c.from]
		if !found || c.from == "" {
			both.changes = append(both.changes, c)
			continue
		}
		first := &both.changes[at]
		first.to, first.executable = c.to, c.executable
		if c.isEdited() {
			first.edits = []edit{{0, len(first.before), string(c.after())}}
		}
	}
	return both, both.settle()
}
