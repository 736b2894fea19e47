package lint

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
)

// ErrNoFix is the error for a finding that has no single right answer.
var ErrNoFix = errors.New("it has no single right answer")

// fix is the change that a rule makes for its findings.
type fix struct {
	// does says what the fix changes, in the Markdown of a rule's explanation.
	does  string
	apply func(x *fixer) error
}

// fixer holds what the fix of one finding works with. The items and edges hold masked text, so they only tell a fix where to look:
// all that it writes comes from the editor's text.
type fixer struct {
	*patch.Editor
	model.Finding
	items []*model.Item
	edges []model.Edge
}

// HasFix reports whether a rule can fix some of its findings.
func HasFix(rule string) bool { return ruleByID[rule].fix.apply != nil }

// Fix gives the editor the change that mends a finding. The items and edges are those of the finding's repository. An error says
// why there is no fix, and the editor must then be dropped. The change is not proved.
func Fix(editor *patch.Editor, items []*model.Item, edges []model.Edge, finding model.Finding) error {
	if !HasFix(finding.Rule) {
		return ErrNoFix
	}
	return ruleByID[finding.Rule].fix.apply(&fixer{editor, finding, items, edges})
}

// needsChoice returns an error that wraps ErrNoFix with the reason.
func needsChoice(why string) error { return fmt.Errorf("%w: %s", ErrNoFix, why) }

// noFixUnless returns ErrNoFix if a fix found nothing to change.
func noFixUnless(changed bool) error {
	if changed {
		return nil
	}
	return ErrNoFix
}

// item returns the item with an id, or an empty item.
func (x *fixer) item(id string) *model.Item {
	if at := slices.IndexFunc(x.items, func(item *model.Item) bool { return item.ID == id }); at >= 0 {
		return x.items[at]
	}
	return &model.Item{}
}

// standsForMore reports whether others with the same Subject were merged into the finding.
func (x *fixer) standsForMore() bool { return strings.Contains(x.Message, gatheredOpening) }

// rewrite changes a file's text. Each run of changed lines is an edit of its own, so that other fixes can edit the lines between.
func (x *fixer) rewrite(name string, change func(text string) (string, error)) error {
	before, err := x.Text(name)
	if err != nil {
		return err
	}
	after, err := change(before)
	if err != nil {
		return err
	}
	for _, edit := range udiff.Lines(before, after) {
		x.Replace(name, edit.Start, edit.End, edit.New)
	}
	return noFixUnless(before != after)
}

// rewriteLines changes the lines of a file from first to last, which count from 1. They come without the last line end.
func (x *fixer) rewriteLines(name string, first, last int, change func(lines string) string) error {
	return x.rewrite(name, func(text string) (string, error) {
		lines := strings.Split(text, "\n")
		if first < 1 || last < first || last > len(lines) {
			return "", ErrNoFix
		}
		return strings.Join(slices.Replace(lines, first-1, last, change(strings.Join(lines[first-1:last], "\n"))), "\n"), nil
	})
}

// rewriteLine changes the finding's own line.
func (x *fixer) rewriteLine(change func(line string) string) error {
	return x.rewriteLines(x.Path, x.Line, x.Line, change)
}

// replaceName replaces a name wherever it is not part of a longer one.
func replaceName(text, name, with string) string {
	return wholeName.ReplaceAllStringFunc(text, func(word string) string {
		if word == name {
			return with
		}
		return word
	})
}

var wholeName = regexp.MustCompile(`[\w-]+(?::[\w-]+)*`)

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
