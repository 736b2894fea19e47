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

// safeFileName builds a file name from a readable form of the label parameter and a hash of the identity parameter. The name is valid on
// every file system and in any URL.
func safeFileName(label, identity string) string {
	slug := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(label), "-"), "-")
	sum := sha256.Sum256([]byte(identity))
	return strings.TrimPrefix(strings.TrimSuffix(slug[:min(len(slug), longestSlug)], "-")+"-", "-") + hex.EncodeToString(sum[:6])
}

// itemPathPrefix is the prefix that the paths of all files of an item share.
func itemPathPrefix(it *model.Item) string { return "item/" + safeFileName(it.Name, it.ID) }

func itemPagePath(it *model.Item) string { return itemPathPrefix(it) + ".html" }

func itemZipPath(it *model.Item) string { return itemPathPrefix(it) + ".zip" }

// ownName matches every file path that the generated static site can contain.
var ownName = regexp.MustCompile(`^(\.nojekyll|[a-z0-9-]+\.html|(assets|item|topic|rule|search)(/\w[\w.-]*)+)$`)
