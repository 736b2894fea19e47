package testenv

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/disk"
)

// Repos extracts each txtar archive into a new repository folder. The folders are named "one", "two" and "three".
func Repos(t *testing.T, archives ...string) []string {
	t.Helper()
	root := t.TempDir()
	dirs := make([]string, len(archives))
	for i, archive := range archives {
		dirs[i] = filepath.Join(root, []string{"one", "two", "three"}[i])
		Must(t, disk.ExtractTxtar(dirs[i], archive))
	}
	return dirs
}

// File returns one file of a txtar archive.
func File(path, text string) string { return "-- " + path + " --\n" + text + "\n" }

// Definition returns a txtar entry for a Markdown file with the given description. The last of the remaining arguments is the body, and the
// others are frontmatter lines.
func Definition(path, description string, rest ...string) string {
	last := max(len(rest)-1, 0)
	return File(path, strings.Join(slices.Concat([]string{"---", "description: " + description}, rest[:last], []string{"---"},
		rest[last:]), "\n"))
}

func Skill(name, description string, rest ...string) string {
	return Definition(".claude/skills/"+name+"/SKILL.md", description, rest...)
}

func Agent(name, description string, rest ...string) string {
	return Definition(".claude/agents/"+name+".md", description+"\nname: "+name, rest...)
}

func Command(name, description string, rest ...string) string {
	return Definition(".claude/commands/"+name+".md", description, rest...)
}

const (
	TellsTime = `Shows the current time in each office. Use when the user asks "what time is it?".`
	Manual    = "disable-model-invocation: true"
)

var (
	TimeSkill = Skill("time-skill", TellsTime, "Print the current time with date.")
	TimeAgent = Agent("time-agent", TellsTime, "Report the current time from date.")
	Invoices  = Skill("invoices", "Exports unpaid invoices to a spreadsheet for the accountant.", "Query the billing ledger.")
)
