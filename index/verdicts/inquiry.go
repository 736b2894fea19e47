// Package verdicts ties a judge's verdicts to the texts that were judged, and
// keeps them in a file. See docs/overlaps.md.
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
	// Pair follows from the texts below, whatever their order and place.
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
	halves := []string{half(inquiry.A), half(inquiry.B)}
	slices.Sort(halves)
	inquiry.Pair = hash(halves...)
	return inquiry
}

// Fingerprint stands for what a judge is shown of one item, whatever its pair.
func Fingerprint(item *model.Item) string { return fingerprint(side(item)) }

// Description is the listing as a judge is shown it.
func Description(item *model.Item) string { return tidy(item.Trigger(), descriptionChars) }

func side(item *model.Item) InquirySide {
	return InquirySide{
		ID: item.ID, Repo: item.Repo, Path: item.Path, Kind: item.Kind, Name: item.Name,
		Description: Description(item), Opening: tidy(item.Body, openingChars),
	}
}

// fingerprint leaves out a name's prefix, which a move changes.
func fingerprint(s InquirySide) string {
	return hash(string(s.Kind), vocab.BareName(s.Name), s.Description, s.Opening)
}

func half(s InquirySide) string { return hash(fingerprint(s), strings.Join(s.NamesOther, "\n")) }

// linesNaming takes a name of one word only where it is marked as a name, since it is also a word.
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
		if words, length = append(words, word), length+len(word); length > 4*limit {
			break
		}
	}
	return model.Shorten(strings.Join(words, " "), limit)
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:hashBytes])
}
