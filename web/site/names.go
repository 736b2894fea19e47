package site

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

const frontFile = "index.html"

// longestSlug keeps whole paths within what Windows opens.
const longestSlug = 40

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// fileName is readable, valid on every file system and in any address, and differs whenever identity does.
func fileName(label, identity string) string {
	slug := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(label), "-"), "-")
	sum := sha256.Sum256([]byte(identity))
	return strings.TrimPrefix(strings.TrimSuffix(slug[:min(len(slug), longestSlug)], "-")+"-", "-") + hex.EncodeToString(sum[:6])
}

// itemStem starts the name of each file of an item.
func itemStem(it *model.Item) string { return "item/" + fileName(it.Name, it.ID) }

func itemFile(it *model.Item) string { return itemStem(it) + ".html" }

func zipFile(it *model.Item) string { return itemStem(it) + ".zip" }

// ownName matches every path that a catalogue can hold.
var ownName = regexp.MustCompile(`^(\.nojekyll|[a-z0-9-]+\.html|(assets|item|topic|rule|search)(/\w[\w.-]*)+)$`)
