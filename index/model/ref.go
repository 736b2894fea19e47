package model

import (
	"regexp"
	"strings"
)

// Ref is as much of an item as a list shows.
type Ref struct {
	ID     string `json:"id"`
	Repo   string `json:"repo"`
	Path   string `json:"path"`
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Description is cut after about 300 characters, and lacks the marks of a heading.
	Description string `json:"description"`
	// Aside is Item.Aside.
	Aside string `json:"aside,omitempty"`
}

// Ref returns the item's entry for a list.
func (it *Item) Ref() Ref {
	return Ref{it.ID, it.Repo, it.Path, it.Kind, it.Name, it.Status, Shorten(it.plainDescription(), 300), it.Aside}
}

// Summary is Trigger as a person is shown it: a description taken from a heading lacks its marks.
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

// Window asks for a part of a list. A Limit of zero means DefaultLimit.
type Window struct {
	Offset int `json:"offset"`
	Limit  int `json:"limit"`
}

// The default and the greatest length of a part of a list.
const (
	DefaultLimit = 25
	MaxLimit     = 200
)

// Paging tells which part of a list an answer holds.
type Paging struct {
	Window
	Total int `json:"total"`
}

// Cut returns the part of a list that a window asks for.
func Cut[T any](list []T, window Window) ([]T, Paging) {
	if window.Limit <= 0 {
		window.Limit = DefaultLimit
	}
	window = Window{Offset: min(max(window.Offset, 0), len(list)), Limit: min(window.Limit, MaxLimit)}
	part := list[window.Offset:min(len(list), window.Offset+window.Limit)]
	if part == nil {
		part = []T{}
	}
	return part, Paging{window, len(list)}
}

// Count is a value with the number of things that have it.
type Count struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}
