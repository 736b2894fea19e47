package search

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// textZone is a part of an item, such as the name, description or body, whose words have their own weight in the ranking.
type textZone int

const (
	inBody textZone = iota
	inFiles
	inTrigger
	inName
	zones
)

// searchableText is the searchable text of an item.
type searchableText struct {
	// names holds the item's displayed name first, and then the other names by which it can be invoked.
	names         []string
	trigger, body string
	files         []model.File
}

func searchableTextOf(it *model.Item) searchableText {
	c := searchableText{names: []string{it.Name}, trigger: it.Trigger(), body: searchableBodyOf(it), files: it.Files}
	add := func(name string) {
		if !slices.Contains(c.names, name) {
			c.names = append(c.names, name)
		}
	}
	add(vocab.BareName(it.Name))
	for _, placement := range it.Placements {
		add(placement.Name)
		for _, alias := range placement.Aliases {
			add(alias)
		}
	}
	return c
}

// searchableBodyOf returns an item's body. Hooks, servers and manifests have none, so their settings are searched instead.
func searchableBodyOf(it *model.Item) string {
	var words []string
	switch h, s, m := it.Handler, it.Server, it.Manifest; {
	case h != nil:
		words = slices.Concat([]string{h.Event, h.Matcher, h.Command}, h.Args, []string{h.URL, h.Server, h.Tool, h.Prompt})
	case s != nil:
		words = slices.Concat([]string{s.Command}, s.Args, []string{s.URL})
	case m != nil:
		words = slices.Clone(m.Keywords)
		for _, entry := range m.Entries {
			words = append(words, entry.Name)
		}
	default:
		return it.Body
	}
	return strings.Join(words, " ")
}

func (c searchableText) textsByZone() iter.Seq2[textZone, string] {
	return func(yield func(textZone, string) bool) {
		for _, name := range c.names {
			if !yield(inName, name) {
				return
			}
		}
		if !yield(inTrigger, c.trigger) || !yield(inBody, c.body) {
			return
		}
		for _, file := range c.files {
			if file.Text != "" && !yield(inFiles, file.Text) {
				return
			}
		}
	}
}

// equal is fast for an unchanged item, because strings that share their memory compare at once.
func (c searchableText) equal(other searchableText) bool {
	return c.trigger == other.trigger && c.body == other.body &&
		slices.Equal(c.names, other.names) && slices.Equal(c.files, other.files)
}

func (c searchableText) hash() uint64 {
	sum := xxhash.New()
	var header [9]byte
	for where, s := range c.textsByZone() {
		header[0] = byte(where)
		binary.BigEndian.PutUint64(header[1:], uint64(len(s)))
		_, _ = sum.Write(header[:])
		_, _ = sum.WriteString(s)
	}
	return sum.Sum64()
}

// wholeNameTerm returns the term under which a whole name is indexed. It is the same for code-review,
// code_review and codeReview. It starts with "=", so that it never equals an ordinary word.
func wholeNameTerm(name string) string {
	var term strings.Builder
	term.WriteByte('=')
	for token := range text.Tokens(name) {
		if !token.Part {
			term.WriteString(token.Word)
		}
	}
	return term.String()
}
