// Package verdicts stores a judge's verdicts on pairs of items in a file. Each is tied to hashes of the texts that were judged, so it
// stops applying when one of them changes.
package verdicts

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Inquiry is all that a judge is shown of a pair.
type Inquiry struct {
	// Pair is a hash of the texts below. It depends neither on their order nor on the items' paths.
	Pair string      `json:"pair"`
	A    InquirySide `json:"a"`
	B    InquirySide `json:"b"`
}

// InquirySide is one item of an Inquiry.
type InquirySide struct {
	ID          string     `json:"-"`
	Repo        string     `json:"repo"`
	Path        string     `json:"path"`
	Kind        model.Kind `json:"kind"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	// Opening is the start of the body.
	Opening string `json:"opening,omitempty"`
	// NamesOther holds the lines that name the other item.
	NamesOther []string `json:"names_other,omitempty"`
}

// Answer is a verdict to be recorded. Its FixFor is the id of one side.
type Answer struct {
	Inquiry
	model.Judged
}

// Stored verdicts are found by hashes of the texts that these limits cut, so a
// change to anything in this file voids them all, and needs a new Version.
const (
	descriptionChars = 1536
	openingChars     = 400
	lineChars        = 200
	mostLines        = 3
	hashBytes        = 6
)

// Inquire gathers what a judge is shown of two items.
func Inquire(a, b *model.Item) Inquiry {
	inquiry := Inquiry{A: side(a), B: side(b)}
	inquiry.A.NamesOther, inquiry.B.NamesOther = linesNaming(a, b), linesNaming(b, a)
	halves := []string{sideHash(inquiry.A), sideHash(inquiry.B)}
	slices.Sort(halves)
	inquiry.Pair = hash(halves...)
	return inquiry
}

// Fingerprint is a hash of what a judge is shown of one item, whichever item it is paired with.
func Fingerprint(item *model.Item) string { return fingerprint(side(item)) }

// Description returns an item's description as a judge is shown it.
func Description(item *model.Item) string { return tidy(item.Trigger(), descriptionChars) }

func side(item *model.Item) InquirySide {
	return InquirySide{
		ID: item.ID, Repo: item.Repo, Path: item.Path, Kind: item.Kind, Name: item.Name,
		Description: Description(item), Opening: tidy(item.Body, openingChars),
	}
}

// fingerprint ignores the plugin or folder prefix of the name, so that moving an item keeps its verdicts.
func fingerprint(s InquirySide) string {
	return hash(string(s.Kind), vocab.BareName(s.Name), s.Description, s.Opening)
}

func sideHash(s InquirySide) string { return hash(fingerprint(s), strings.Join(s.NamesOther, "\n")) }

// linesNaming returns the lines of an item that mention another. A one-word name counts only where it is marked as a name, as by
// backticks, since it is also an ordinary word.
func linesNaming(item, other *model.Item) (lines []string) {
	name := vocab.BareName(other.Name)
	if slices.ContainsFunc(item.Fields.Skills, func(skill string) bool { return vocab.BareName(skill) == name }) {
		lines = append(lines, "skills: "+name)
	}
	if vocab.BareName(item.Fields.Agent) == name {
		lines = append(lines, "agent: "+name)
	}
	if !strings.Contains(item.Body, name) {
		return lines
	}
	quoted := regexp.QuoteMeta(name)
	pattern := "[`/:@\"'*]" + quoted + `($|[^\w-])|\b` + quoted + ` (?:skill|agent|subagent|command)\b`
	if strings.ContainsAny(name, "-_") {
		pattern = `(^|[^\w-])` + quoted + `($|[^\w-])`
	}
	names, err := regexp.Compile(pattern)
	for line := range strings.Lines(item.Body) {
		if err != nil || len(lines) == mostLines {
			break
		}
		if at := names.FindStringIndex(line); at != nil {
			lines = append(lines, tidy(strings.ToValidUTF8(line[max(0, at[0]-lineChars/2):], ""), lineChars))
		}
	}
	return lines
}

// tidy makes a text the same however its lines are wrapped or ended.
func tidy(text string, limit int) string {
	var words []string
	length := 0
	for word := range strings.FieldsSeq(text) {
		words, length = append(words, word), length+len(word)
		if length > 4*limit {
			break
		}
	}
	return model.Shorten(strings.Join(words, " "), limit)
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:hashBytes])
}
