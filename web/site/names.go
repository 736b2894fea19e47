package site

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	frontFile = "index.html"
	// noJekyllFile tells GitHub Pages to publish the files as they are. Its content does not matter.
	noJekyllFile = ".nojekyll"
)

// longestSlug limits the readable part of a file name, so that whole paths stay short enough for Windows.
const longestSlug = 40

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// fileName joins a readable form of label to a hash of identity. The name is valid on every file system and in any address.
func fileName(label, identity string) string {
	slug := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(label), "-"), "-")
	sum := sha256.Sum256([]byte(identity))
	return strings.TrimPrefix(strings.TrimSuffix(slug[:min(len(slug), longestSlug)], "-")+"-", "-") + hex.EncodeToString(sum[:6])
}

// itemStem is the prefix that the paths of all files of an item share.
func itemStem(it *model.Item) string { return "item/" + fileName(it.Name, it.ID) }

func itemFile(it *model.Item) string { return itemStem(it) + ".html" }

func zipFile(it *model.Item) string { return itemStem(it) + ".zip" }

// ownName matches every path that a catalogue can hold.
var ownName = regexp.MustCompile(`^(\.nojekyll|[a-z0-9-]+\.html|(assets|item|topic|rule|search)(/\w[\w.-]*)+)$`)
