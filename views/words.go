package views

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// displayName returns an item's name for display. A command's name gets the leading slash that users type.
func displayName(kind model.Kind, name string) string {
	if kind == model.Command {
		return "/" + name
	}
	return name
}

var statusMeanings = map[model.Status]string{
	model.Active:      "Loads in every session",
	model.Conditional: "Loads only in some folders, or once its plugin is enabled",
	model.Degraded:    "Loads, but its fields are lost",
	model.Shadowed:    "Another item holds its name",
	model.Ignored:     "Never loads",
	model.Library:     "Claude Code does not load this, since it lies outside the folders that it reads",
}

func statusLabel(status string) string { return display.Capital(display.Status(model.Status(status))) }

var scopeNames = map[model.Scope]string{
	model.SameContext: "Load together",
	model.SameRepo:    "Same repository",
	model.Across:      "Across repositories",
}

var scopePhrases = map[model.Scope]string{
	model.SameContext: "they load together",
	model.SameRepo:    "if loaded together; same repository",
	model.Across:      "if loaded together; different repositories",
}

func partName(part index.Part) string {
	return display.Either(part.Name == ".", "Top folder", part.Name) +
		display.Either(part.Type == model.CollectionContext, " (loose files)", "")
}

// failsToLoad reports whether a status means that the item does not load properly.
func failsToLoad(s model.Status) bool { return !s.Usable() || s == model.Degraded }

func percent(score float64) string { return fmt.Sprintf("%.0f%%", score*100) }

func size(bytes int64) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1000*1000:
		return fmt.Sprintf("%.1f KB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

func countOf(counts []question.Count, value string) int {
	for _, count := range counts {
		if count.Value == value {
			return count.Count
		}
	}
	return 0
}

func joined(words []string) string { return strings.Join(words, ", ") }

// cutTail splits a long text into a head and a tail. The tail starts after a separator character, and is as long as possible but at most
// keep bytes.
func cutTail(text string, keep int) (head, tail string) {
	if from := len(text) - keep; from > keep/2 {
		if at := strings.IndexAny(text[from:], "/:_-"); at >= 0 {
			return text[:from+at+1], text[from+at+1:]
		}
	}
	return text, ""
}
