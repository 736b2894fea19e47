package rivals

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// Wording holds replacement texts for an item's description and when_to_use, for testing how an edit would change an overlap. If only
// Description is set, Description replaces both texts. Otherwise a nil field keeps the item's current text.
type Wording struct{ Description, WhenToUse *string }

// Frontmatter returns a description, and a when_to_use unless that is empty, as lines of YAML.
func Frontmatter(description, whenToUse string) string {
	lines := "description: " + strconv.Quote(oneLine(description)) + "\n"
	if whenToUse != "" {
		lines += "when_to_use: " + strconv.Quote(oneLine(whenToUse)) + "\n"
	}
	return lines
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// equalIgnoringWhitespace compares texts and ignores white space, since a browser changes the line endings of a text box.
func equalIgnoringWhitespace(a, b string) bool {
	return slices.Equal(strings.Fields(a), strings.Fields(b))
}

func hashText(text string) string {
	sum := sha256.Sum256([]byte(oneLine(text)))
	return hex.EncodeToString(sum[:4])
}

// hashSavedTexts returns the value of Trial.Saved.
func hashSavedTexts(a, b *model.Item) string {
	return strings.Join([]string{
		hashText(a.Description), hashText(a.Fields.WhenToUse), hashText(b.Description), hashText(b.Fields.WhenToUse),
	}, "-")
}

// typedWording reads the two boxes that a form sent for an item. hashes are those of the texts that were saved when the form was drawn.
// A box that still holds such a text is untouched, so it stands for whatever is saved now. A missing box was emptied.
func typedWording(item *model.Item, sent Wording, hashes []string) Wording {
	typed := func(box *string, hash, saved string) *string {
		if box == nil {
			box = new("")
		}
		if hashText(*box) == hash {
			return &saved
		}
		return box
	}
	return Wording{typed(sent.Description, hashes[0], item.Description), typed(sent.WhenToUse, hashes[1], item.Fields.WhenToUse)}
}

func itemWithNewWording(item *model.Item, wording Wording) *model.Item {
	if text := wording.Description; text != nil && wording.WhenToUse == nil {
		if equalIgnoringWhitespace(*text, item.Trigger()) {
			return item
		}
		wording.WhenToUse = new("")
	}
	edited := *item
	if text := wording.Description; text != nil && !equalIgnoringWhitespace(*text, item.Description) {
		edited.Description = *text
	}
	if text := wording.WhenToUse; text != nil && !equalIgnoringWhitespace(*text, item.Fields.WhenToUse) {
		edited.Fields.WhenToUse = strings.TrimSpace(*text)
	}
	return &edited
}

func editedWhenToUse(saved, edited *model.Item) *string {
	if saved.Fields.WhenToUse == "" && edited.Fields.WhenToUse == "" {
		return nil
	}
	return &edited.Fields.WhenToUse
}

// editedFrontmatter returns the lines to paste into an item's file, or "" if there is no new description to paste.
func editedFrontmatter(saved, edited *model.Item) string {
	if saved.Description == edited.Description && saved.Fields.WhenToUse == edited.Fields.WhenToUse || lacksDescription(edited) {
		return ""
	}
	return Frontmatter(edited.Description, edited.Fields.WhenToUse)
}

func lacksDescription(item *model.Item) bool { return strings.TrimSpace(item.Description) == "" }
