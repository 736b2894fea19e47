// Package sitesearch makes the files with which a static catalogue is searched in the browser.
// All of them are classic scripts, since a page that is opened from disk may load nothing else.
package sitesearch

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/search"
	"github.com/skillatlas/skillatlas/index/text"
)

//go:embed scripts third-party
var embedded embed.FS

// porter2 is the folder of the stemmer, which is unchanged from its npm package.
const porter2 = "third-party/porter2-1.1.0/"

// fromCommonJS wraps a CommonJS module in a classic script, since porter2 is released only as a module.
const fromCommonJS = "(function (exports) {\n%s\n})(document.currentScript.exported = {});\n"

// indexManifest is the data in index.js. It holds what every query needs, and the names of the files that hold the rest.
type indexManifest struct {
	Terms shardedTable `json:"terms"`
	Words shardedTable `json:"words"`
	// English holds the stems of ordinary English, each with the length of its shortest word.
	English shardedTable `json:"english"`
	// Rows names the files that hold the rows of the result list, RowsPerPart in each.
	Rows        []string `json:"rows"`
	RowsPerPart int      `json:"rowsPerPart"`
	// Factors holds the number that each item's score is multiplied by, in hundredths.
	Factors []int `json:"factors"`
	// Folds holds, for each item, the distance in the list back to the first copy of the same item, so that search can show copies as one
	// result.
	Folds []int `json:"folds"`
	// FirstAside is the index of the first item that is a test fixture or a template. All later items are fixtures or templates too.
	FirstAside     int                `json:"firstAside"`
	FrequencyScale int                `json:"frequencyScale"`
	Weights        map[string]float64 `json:"weights"`
	Rules          any                `json:"rules"`
}

// Files gives the scripts and the index, by their paths below search/. page gives the address of
// an item's page from the site's root, and copiesOf is Snapshot.CopiesOf. The same items, in any order, give the same bytes.
func Files(items []*model.Item, copiesOf func(id string) *model.Family, page func(*model.Item) string) map[string][]byte {
	items = sortItemsForIndex(items)
	words, files := search.NewPortable(items), embeddedSearchScripts()
	all := indexManifest{
		Terms: files.addShardedTable("terms", encodePostings(words)), Words: files.addShardedTable("words", tableEntries(words.Words)),
		English:     files.addShardedTable("english", tableEntries(text.EnglishStems())),
		RowsPerPart: rowsPerPart, Folds: offsetsToFirstCopy(items, copiesOf), FrequencyScale: frequencyScale, Weights: words.Weights,
		Rules: words.Rules,
	}
	for part := range slices.Chunk(buildResultRows(items, page), rowsPerPart) {
		all.Rows = append(all.Rows, files.addIndexFile("rows", part))
	}
	for at, it := range items {
		all.Factors = append(all.Factors, int(math.Round(100*words.Factors[at])))
		if it.Aside == "" {
			all.FirstAside++
		}
	}
	files["index.js"] = encodeAsScript(all)
	return files
}

type filesByPath map[string][]byte

func embeddedSearchScripts() filesByPath {
	// Reading embedded files cannot fail.
	read := func(name string) []byte {
		data, _ := embedded.ReadFile(name)
		return data
	}
	files := filesByPath{
		"porter2.js":          fmt.Appendf(nil, fromCommonJS, read(porter2+"index.js")),
		"porter2-licence.txt": read(porter2 + "LICENSE.txt"),
		"english-licence.txt": []byte(text.EnglishLicence),
	}
	ours, _ := fs.Glob(embedded, "scripts/*.js")
	for _, name := range ours {
		files[path.Base(name)] = read(name)
	}
	return files
}

// addIndexFile adds one file of the index. Its name is a hash of its content, so a browser's cache never mixes two versions of the site.
func (files filesByPath) addIndexFile(folder string, value any) (name string) {
	data := encodeAsScript(value)
	sum := sha256.Sum256(data)
	name = fmt.Sprintf("%x", sum[:6])
	files[folder+"/"+name+".js"] = data
	return name
}

// encodeAsScript returns a script that stores a value on its own script element, where search.js reads it.
func encodeAsScript(value any) []byte {
	data, _ := json.Marshal(value) // plain data, which cannot fail
	return fmt.Appendf(nil, "document.currentScript.exported = %s;\n", data)
}
