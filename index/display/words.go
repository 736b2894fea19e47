// Package display prepares text for people to read. It spells counts, plurals and sentences, and it makes untrusted text safe to
// show in a terminal or in Markdown.
package display

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/skillatlas/skillatlas/index/model"
)

var english = message.NewPrinter(language.English)

// Number writes a number with commas between the thousands, such as "1,200".
func Number(n int) string { return english.Sprint(n) }

// Counted puts a count before a noun, such as "1 copy" or "1,200 copies".
func Counted(count int, noun string) string {
	if count != 1 {
		noun = Plural(noun)
	}
	return Number(count) + " " + noun
}

// Plural returns the plural of a regular English noun.
func Plural(noun string) string {
	if stem, found := strings.CutSuffix(noun, "y"); found && strings.TrimRight(stem, "aeiou") == stem {
		return stem + "ies"
	}
	return noun + "s"
}

// Status names a status for people. Each has its own name, except "library", which tells a newcomer nothing.
func Status(status model.Status) string {
	return Either(status == model.Library, "not loaded by Claude Code", string(status))
}

// Capital puts the first letter of a label in upper case. It is not for names and paths, whose case matters.
func Capital(label string) string {
	first, size := utf8.DecodeRuneInString(label)
	if !unicode.IsLower(first) {
		return label
	}
	return string(unicode.ToUpper(first)) + label[size:]
}

var sentenceOpeners = strings.Fields("a an the this that these those there it its no not nothing none only one each every both some")

// Sentence turns an error message into a sentence that ends in a full stop. A message often starts with a name or a path, which must
// keep its case, so it gets a capital letter only if its first word is an article, a pronoun or the like.
func Sentence(message string) string {
	if word, _, _ := strings.Cut(message, " "); slices.Contains(sentenceOpeners, word) {
		message = Capital(message)
	}
	return strings.TrimSuffix(message, ".") + "."
}

// Either returns yes if the condition holds, and no otherwise. It chooses between two wordings inside an expression.
func Either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Kind returns the noun by which a kind of item is shown to people.
func Kind(kind model.Kind) string {
	switch kind {
	case model.MCP:
		return "MCP server"
	case model.Instructions:
		return "instruction file"
	case model.OutputStyle:
		return "output style"
	default:
		return string(kind)
	}
}
