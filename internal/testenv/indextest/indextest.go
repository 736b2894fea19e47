// Package indextest builds snapshots for tests. It is separate from testenv to avoid an import cycle, since the tests of index's
// subpackages import testenv.
package indextest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// Snapshot indexes each txtar archive as a repository.
func Snapshot(t *testing.T, archives ...string) *index.Snapshot {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: testenv.Repos(t, archives...)})
	testenv.Must(t, err)
	return s
}

// Live is like Snapshot, but also builds a search index.
func Live(t *testing.T, archives ...string) (*index.Live, *index.Snapshot) {
	t.Helper()
	live, err := index.Start(t.Context(), index.Options{Sources: testenv.Repos(t, archives...)})
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, live.Close()) })
	s, err := live.Wait(t.Context())
	testenv.Must(t, err)
	return live, s
}

// ID returns the id of the item with a name.
func ID(t *testing.T, s *index.Snapshot, name string) string {
	t.Helper()
	item, err := s.Find(name, "")
	testenv.Must(t, err)
	return item.ID
}

// ContextID finds a context by its folder or plugin name, in the last repository that has one.
func ContextID(t *testing.T, s *index.Snapshot, name string) string {
	t.Helper()
	for _, context := range slices.Backward(s.Contexts) {
		if context.Name == name {
			return context.ID
		}
	}
	t.Fatalf("no context is named %q", name)
	return ""
}

// Counts formats the counts that are not zero, as in "skill 2, agent 1".
func Counts(counts []question.Count) string {
	counts = slices.DeleteFunc(slices.Clone(counts), func(c question.Count) bool { return c.Count == 0 })
	return testenv.ListOf(counts, func(c question.Count) string { return fmt.Sprint(c.Value, " ", c.Count) })
}
