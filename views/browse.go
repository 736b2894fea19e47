package views

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// BrowseData is the data of the Browse page.
type BrowseData struct {
	index.SearchResults
	// Parts lists the packages and plugins of the repository that is shown. It is empty if several repositories are shown.
	Parts []index.Part
	// Refusal is the error message if the search query was rejected, and is empty otherwise.
	Refusal string
	// Item returns the item with the given id, for showing a search result.
	Item func(id string) *model.Item
}

// fallbackLinkLabel returns the label of the link that is offered when the query's own filters rule out every result.
func (b BrowseData) fallbackLinkLabel() string {
	return display.Either(b.Unfiltered == "", "List everything", "Search without the filters")
}

// quotesBody reports whether a hit's snippet comes from somewhere other than the item's description.
func quotesBody(hit index.Hit, item *model.Item) bool {
	var snippet strings.Builder
	for _, span := range hit.Snippet {
		snippet.WriteString(span.Text)
	}
	return hit.Description != "" && !strings.Contains(keepOnlyLetters(item.Trigger()), keepOnlyLetters(snippet.String()))
}

// keepOnlyLetters removes everything but letters from a text, so that a search snippet can be compared with its source despite changed
// punctuation and spacing.
func keepOnlyLetters(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

var browseKeys = []string{
	"kind", "repo", "context", "contents", "plugin", "status", "model", "tool", "uses", "assistant", "owner", "changed",
}

func (b BrowseData) facet(key string) []question.Count {
	for _, facet := range b.Facets {
		if facet.Key == key {
			return facet.Values
		}
	}
	return nil
}

func (b BrowseData) filterValueLabel(key, value string) string {
	switch key {
	case "kind":
		return display.Capital(display.Plural(display.Kind(model.Kind(value))))
	case "status":
		return statusLabel(value)
	case "assistant":
		return vocab.AssistantName(value)
	case "uses":
		return display.Capital(vocab.Capabilities[value].Label)
	case "context", "contents":
		if at := slices.IndexFunc(b.Parts, func(part index.Part) bool { return part.Context == value }); at >= 0 {
			return display.Either(key == "contents", "Contents of ", "") + partName(b.Parts[at])
		}
		return "One folder"
	}
	return value
}

func (b BrowseData) choice(f Frame, key, value string) choice {
	return multiSelectFilterChoice(f, key, value, b.filterValueLabel(key, value), countOf(b.facet(key), value))
}

// multiSelectFilterChoice returns one value of a filter in which several values can be chosen together.
func multiSelectFilterChoice(f Frame, key, value, label string, count int) choice {
	return choice{label: label, count: count, chosen: f.has(key, value), address: func() string { return f.toggle(key, value) }}
}

func (b BrowseData) choices(f Frame, key string) []choice {
	all := make([]choice, 0, len(b.facet(key)))
	for _, count := range b.facet(key) {
		all = append(all, multiSelectFilterChoice(f, key, count.Value, b.filterValueLabel(key, count.Value), count.Count))
	}
	return all
}

func (b BrowseData) kindChoices(f Frame) []choice {
	var all []choice
	for _, kind := range model.Kinds() {
		c := b.choice(f, "kind", string(kind))
		c.icon = string(kind)
		all = append(all, c)
	}
	return all
}

func (b BrowseData) statusChoices(f Frame) []choice {
	var all []choice
	for _, status := range model.Statuses() {
		c := b.choice(f, "status", string(status))
		c.meaning = statusMeanings[status]
		all = append(all, c)
	}
	return all
}

// repoChoices returns the options of the repository filter. Only one repository can be selected, and selecting one clears the context
// filter.
func (b BrowseData) repoChoices(f Frame) []choice {
	all := b.choices(f, "repo")
	for i, c := range all {
		all[i].address = func() string {
			return f.with("repo", display.Either(c.chosen, "", c.label), "context", "", "contents", "")
		}
	}
	return all
}

func (b BrowseData) partChoices(f Frame) []choice {
	counts := map[string]int{}
	for _, count := range b.facet("context") {
		counts[count.Value] = count.Count
	}
	var all []choice
	for _, part := range b.Parts {
		if count := counts[part.Context]; count > 0 || f.has("context", part.Context) {
			c := multiSelectFilterChoice(f, "context", part.Context, partName(part), count)
			c.icon = partIcon(part.Type)
			all = append(all, c)
		}
	}
	return largestFirst(all)
}

func largestFirst(all []choice) []choice {
	slices.SortStableFunc(all, func(a, b choice) int { return b.count - a.count })
	return all
}

// suggestionLocation returns the text that distinguishes a search suggestion from the other suggestions: the item's repository, or the
// item's path if another suggestion from that repository has the same name.
func (b BrowseData) suggestionLocation(f Frame, hit index.Hit) string {
	isTwin := func(other index.Hit) bool {
		return other.ID != hit.ID && other.Name == hit.Name && other.Repo == hit.Repo
	}
	if slices.ContainsFunc(b.Hits, isTwin) {
		return f.place(hit.Repo, hit.Path)
	}
	return display.Either(f.manyRepos(), hit.Repo, "")
}

// chosen lists the active filters, each with the address that removes it.
func (b BrowseData) chosen(f Frame) []choice {
	var all []choice
	for _, key := range browseKeys {
		for _, value := range f.Query[key] {
			all = append(all, b.choice(f, key, value))
		}
	}
	return all
}

func (b BrowseData) title(f Frame) string {
	if text := strings.TrimSpace(f.get("q")); text != "" {
		return model.Shorten(text, 60) + " · Search"
	}
	var labels []string
	for _, c := range b.chosen(f) {
		labels = append(labels, c.label)
	}
	return strings.TrimPrefix(strings.Join(labels, ", ")+" · Browse", " · ")
}
