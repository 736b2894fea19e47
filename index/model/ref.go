package model

import (
	"regexp"
	"strings"
)

// Ref holds the few fields of an item that are needed to show it in a list.
type Ref struct {
	ID     string `json:"id"`
	Repo   string `json:"repo"`
	Path   string `json:"path"`
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Description is cut after about 300 characters, and has no leading # if it came from a heading.
	Description string `json:"description"`
	// Aside says why the item is taken for a test fixture or a template, if it is.
	Aside string `json:"aside,omitempty"`
}

// Ref returns the few fields of the item that are needed to show the item in a list.
func (it *Item) Ref() Ref {
	return Ref{it.ID, it.Repo, it.Path, it.Kind, it.Name, it.Status, Shorten(it.plainDescription(), 300), it.Aside}
}

// Summary returns the item's description and when_to_use text for display. If the description was taken from a Markdown heading, the #
// marks are removed.
func (it *Item) Summary() string { return it.plainDescription() + it.Trigger()[len(it.Description):] }

var heading = regexp.MustCompile(`^#{1,6}\s+(.*?)(\s+#+)?$`)

func (it *Item) plainDescription() string {
	if strings.HasPrefix(it.Description, "#") && strings.HasPrefix(strings.TrimSpace(it.Body), it.Description) {
		return heading.ReplaceAllString(it.Description, "$1")
	}
	return it.Description
}

// Invocation is what a user types to start the item, or "" if nothing does.
func (it *Item) Invocation() string {
	switch {
	case !it.Status.Usable() || it.Fields.HiddenFromMenu || it.ForOthers():
		return ""
	case it.Kind == Agent:
		return "@agent-" + it.Name
	case it.Kind == Skill || it.Kind == Command || it.Kind == Workflow:
		return "/" + it.Name
	}
	return ""
}

// Shorten cuts a text after a number of characters, and marks the cut.
func Shorten(text string, limit int) string {
	if kept, rest := cutAfter(text, limit); rest != "" {
		return kept + "…"
	}
	return text
}

// ShortLine collapses the white space in a text, and then shortens it.
func ShortLine(text string, limit int) string {
	return Shorten(strings.Join(strings.Fields(text), " "), limit)
}

func cutAfter(text string, characters int) (kept, rest string) {
	if len(text) > characters {
		for at := range text {
			if characters == 0 {
				return text[:at], text[at:]
			}
			characters--
		}
	}
	return text, ""
}
