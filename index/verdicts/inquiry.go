// Package verdicts stores, in a file, the judgements of a person or a language model on whether pairs of items conflict, on whether
// one item calls another, and on which item answers a request. Each judgement is tied to hashes of the judged texts, so it stops applying
// when one of them changes.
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

// Inquiry holds everything about a pair of items that is shown to the judge, the person or language model that decides
// whether the items conflict.
type Inquiry struct {
	// Pair identifies the pair by a hash of the two items' texts. The hash depends neither on the order of the items nor on their paths.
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

// Answer is a judge's decision on a pair of items, ready to be recorded. Its field FixFor is the id of the item that should be changed.
type Answer struct {
	Inquiry
	model.Judged
}

// These limits cut the texts that are shown to a judge. Stored verdicts are found by hashes of the cut texts, so any
// change in this file invalidates all stored verdicts, and needs a new Version.
const (
	descriptionChars = 1536
	openingChars     = 400
	lineChars        = 200
	mostLines        = 3
	hashBytes        = 6
)

// Inquire collects the texts of two items that a judge needs in order to decide whether the items conflict.
func Inquire(a, b *model.Item) Inquiry {
	inquiry := Inquiry{A: describeItemForJudge(a), B: describeItemForJudge(b)}
	inquiry.A.NamesOther, inquiry.B.NamesOther = linesMentioningItem(a, b), linesMentioningItem(b, a)
	halves := []string{hashJudgedItem(inquiry.A), hashJudgedItem(inquiry.B)}
	slices.Sort(halves)
	inquiry.Pair = hashStrings(halves...)
	return inquiry
}

// Fingerprint is a hash of what a judge is shown of one item, whichever item it is paired with.
func Fingerprint(item *model.Item) string { return hashIgnoringNamePrefix(describeItemForJudge(item)) }

// Description returns an item's description as a judge is shown it.
func Description(item *model.Item) string {
	return normalizeAndTruncate(item.Trigger(), descriptionChars)
}

func describeItemForJudge(item *model.Item) InquirySide {
	return InquirySide{
		ID: item.ID, Repo: item.Repo, Path: item.Path, Kind: item.Kind, Name: item.Name,
		Description: Description(item), Opening: normalizeAndTruncate(item.Body, openingChars),
	}
}

// hashIgnoringNamePrefix hashes the texts of one item. It ignores the plugin or folder prefix of the name, so that a moved item
// keeps its stored verdicts.
func hashIgnoringNamePrefix(s InquirySide) string {
	return hashStrings(string(s.Kind), vocab.BareName(s.Name), s.Description, s.Opening)
}

func hashJudgedItem(s InquirySide) string {
	return hashStrings(hashIgnoringNamePrefix(s), strings.Join(s.NamesOther, "\n"))
}

// linesMentioningItem returns the lines of an item that mention another.
func linesMentioningItem(item, other *model.Item) (lines []string) {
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
	names, err := namePattern(name)
	for line := range strings.Lines(item.Body) {
		if err != nil || len(lines) == mostLines {
			break
		}
		if at := names.FindStringIndex(line); at != nil {
			lines = append(lines, normalizeAndTruncate(strings.ToValidUTF8(line[max(0, at[0]-lineChars/2):], ""), lineChars))
		}
	}
	return lines
}

// namePattern finds a name in a line. A one-word name counts only where it is marked as a name, as by backticks, since it is also an
// ordinary word.
func namePattern(name string) (*regexp.Regexp, error) {
	quoted := regexp.QuoteMeta(name)
	if strings.ContainsAny(name, "-_") {
		return regexp.Compile(`(^|[^\w-])` + quoted + `($|[^\w-])`)
	}
	return regexp.Compile("[`/:@\"'*]" + quoted + `($|[^\w-])|\b` + quoted + ` (?:skill|agent|subagent|command)\b`)
}

// normalizeAndTruncate normalizes the white space of a text, so that line wrapping and line endings make no difference,
// and cuts the text to a limit.
func normalizeAndTruncate(text string, limit int) string {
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

func hashStrings(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:hashBytes])
}
