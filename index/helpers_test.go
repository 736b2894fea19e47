package index

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/fixture"
	"github.com/skillatlas/skillatlas/index/model"
)

// layOut extracts each archive as a repository: "one", "two" and "three".
func layOut(t *testing.T, archives ...string) []string {
	t.Helper()
	root := t.TempDir()
	dirs := make([]string, len(archives))
	for i, archive := range archives {
		dirs[i] = filepath.Join(root, []string{"one", "two", "three"}[i])
		must(t, fixture.Extract(dirs[i], archive))
	}
	return dirs
}

func snapshotOf(t *testing.T, archives ...string) *Snapshot {
	t.Helper()
	s, err := Build(t.Context(), Options{Sources: layOut(t, archives...), ShareMembers: true})
	must(t, err)
	return s
}

// liveOf is snapshotOf with a search index.
func liveOf(t *testing.T, archives ...string) (*Live, *Snapshot) {
	t.Helper()
	live, err := Start(t.Context(), Options{Sources: layOut(t, archives...), ShareMembers: true})
	must(t, err)
	t.Cleanup(func() { must(t, live.Close()) })
	s, err := live.Wait(t.Context())
	must(t, err)
	return live, s
}

func fileAt(path, text string) string { return "-- " + path + " --\n" + text + "\n" }

// definitionAt writes a file with a description. Of the rest, all but the last
// are lines of frontmatter, and the last is the body.
func definitionAt(path, description string, rest ...string) string {
	last := max(len(rest)-1, 0)
	return fileAt(path, strings.Join(slices.Concat([]string{"---", "description: " + description}, rest[:last], []string{"---"},
		rest[last:]), "\n"))
}

func skillFile(name, description string, rest ...string) string {
	return definitionAt(".claude/skills/"+name+"/SKILL.md", description, rest...)
}

func agentFile(name, description string, rest ...string) string {
	return definitionAt(".claude/agents/"+name+".md", description+"\nname: "+name, rest...)
}

func commandFile(name, description string, rest ...string) string {
	return definitionAt(".claude/commands/"+name+".md", description, rest...)
}

const (
	tellsTime = `Shows the current time in each office. Use when the user asks "what time is it?".`
	manual    = "disable-model-invocation: true"
)

var (
	timeSkill = skillFile("time-skill", tellsTime, "Print the current time with date.")
	timeAgent = agentFile("time-agent", tellsTime, "Report the current time from date.")
	invoices  = skillFile("invoices", "Exports unpaid invoices to a spreadsheet for the accountant.", "Query the billing ledger.")
)

func idOf(t *testing.T, s *Snapshot, name string) string {
	t.Helper()
	item, err := s.Find(name, "")
	must(t, err)
	return item.ID
}

// contextOf finds a context by its folder or plugin name, in the last repository that has one.
func contextOf(t *testing.T, s *Snapshot, name string) string {
	t.Helper()
	for _, context := range slices.Backward(s.Contexts) {
		if context.Name == name {
			return context.ID
		}
	}
	t.Fatalf("no context is named %q", name)
	return ""
}

// listOf describes each entry of a list, and joins the results.
func listOf[T any](list []T, describe func(T) string) string {
	parts := make([]string, len(list))
	for i, entry := range list {
		parts[i] = describe(entry)
	}
	return strings.Join(parts, ", ")
}

func countsOf(counts []model.Count) string {
	counts = slices.DeleteFunc(slices.Clone(counts), func(c model.Count) bool { return c.Count == 0 })
	return listOf(counts, func(c model.Count) string { return fmt.Sprint(c.Value, " ", c.Count) })
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
