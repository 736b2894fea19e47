package views

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

// Browsing is the data of the Browse page.
type Browsing struct {
	model.Results
	// Parts are those of the repository in view, if there is just one.
	Parts []model.Part
	// Refusal says why the query was not run, if so.
	Refusal string
	// Item gives the whole of a hit.
	Item func(id string) *model.Item
}

// quotesBody tells whether a hit's snippet is from elsewhere than its description.
func quotesBody(hit model.Hit, item *model.Item) bool {
	var snippet strings.Builder
	for _, span := range hit.Snippet {
		snippet.WriteString(span.Text)
	}
	return hit.Description != "" && !strings.Contains(letters(item.Trigger()), letters(snippet.String()))
}

// letters drops the marks and spaces, which a snippet rewrites.
func letters(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

var browseKeys = []string{"kind", "repo", "context", "plugin", "status", "model", "tool", "uses"}

func (b Browsing) facet(key string) []model.Count {
	for _, facet := range b.Facets {
		if facet.Key == key {
			return facet.Values
		}
	}
	return nil
}

func (b Browsing) label(key, value string) string {
	switch key {
	case "kind":
		return capital(plural(kindName(model.Kind(value))))
	case "status":
		return capital(value)
	case "uses":
		return capital(vocab.Capabilities[value].Label)
	case "context":
		if at := slices.IndexFunc(b.Parts, func(part model.Part) bool { return part.Context == value }); at >= 0 {
			return partName(b.Parts[at])
		}
		return "One folder"
	}
	return value
}

func (b Browsing) choice(f Frame, key, value string) choice {
	return choice{label: b.label(key, value), address: f.toggle(key, value), count: countOf(b.facet(key), value), chosen: f.has(key, value)}
}

func (b Browsing) choices(f Frame, key string) []choice {
	var all []choice
	for _, count := range b.facet(key) {
		all = append(all, b.choice(f, key, count.Value))
	}
	return all
}

func (b Browsing) kindChoices(f Frame) []choice {
	var all []choice
	for _, kind := range model.Kinds() {
		if c := b.choice(f, "kind", string(kind)); c.count > 0 || c.chosen || kind.Callable() {
			c.icon = string(kind)
			all = append(all, c)
		}
	}
	return all
}

func (b Browsing) statusChoices(f Frame) []choice {
	var all []choice
	for _, status := range model.Statuses() {
		c := b.choice(f, "status", string(status))
		c.meaning = statusMeanings[status]
		all = append(all, c)
	}
	return all
}

// repoChoices opens one repository at a time, as a tree does.
func (b Browsing) repoChoices(f Frame) []choice {
	all := b.choices(f, "repo")
	for i := range all {
		all[i].address = f.with("repo", either(all[i].chosen, "", all[i].label), "context", "")
	}
	return all
}

func (b Browsing) partChoices(f Frame) []choice {
	var all []choice
	for _, part := range b.Parts {
		if count := countOf(b.facet("context"), part.Context); count > 0 || f.has("context", part.Context) {
			all = append(all, choice{label: partName(part), address: f.toggle("context", part.Context), icon: partIcon(part.Type), count: count, chosen: f.has("context", part.Context)})
		}
	}
	return all
}

// chosen lists the filters in force, each with the address that lifts it.
func (b Browsing) chosen(f Frame) []choice {
	var all []choice
	for _, key := range browseKeys {
		for _, value := range f.Query[key] {
			all = append(all, b.choice(f, key, value))
		}
	}
	return all
}

func (b Browsing) title(f Frame) string {
	if text := strings.TrimSpace(f.get("q")); text != "" {
		return model.Shorten(text, 60) + " · Search"
	}
	var labels []string
	for _, c := range b.chosen(f) {
		labels = append(labels, c.label)
	}
	return strings.TrimPrefix(strings.Join(labels, ", ")+" · Browse", " · ")
}
