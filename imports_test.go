// Package skillatlas holds the tests that concern the whole tree.
package skillatlas

import (
	"cmp"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/skillatlas/skillatlas/"

// layers lists the packages from the bottom up. Each may import only those before it.
var layers = strings.Fields(`
	index/model vocab fixture internal/slips internal/yamlfile internal/atomicfile internal/scratch internal/phrase
	index/internal/fault index/internal/parallel index/internal/memo index/internal/tuning
	index/internal/cache index/internal/redact index/internal/usage index/internal/text
	index/internal/git index/internal/git/gittest
	index/internal/source index/internal/watch index/internal/parse index/internal/config index/internal/verdicts
	index/internal/discover index/internal/resolve index/internal/resolve/resolvetest
	index/internal/meaning/encoder index/internal/meaning/encoder/encodertest
	index/internal/meaning index/internal/graph index/internal/flow index/internal/overlap
	index/internal/search/store index/internal/search index/internal/lint
	index/internal/owners index/internal/reading index/internal/snapshot
	index/internal/ask index/internal/ask/uses index/internal/ask/browse index/internal/ask/compare index/internal/ask/rivals index/internal/ask/detail
	index/internal/ask/drafts index/internal/ask/export index/internal/ask/findings index/internal/ask/flows
	index/internal/ask/loads index/internal/ask/copies index/internal/ask/overview index/internal/ask/texts
	index/internal/ask/shortlist index/internal/ask/supply index/internal/ask/revisions index/internal/live
	index
	internal/sitesearch internal/models internal/judge internal/demo internal/impact internal/install internal/coverage internal/guide internal/baseline internal/report internal/check
	internal/inert internal/review internal/changes internal/plan internal/remarks
	internal/topics
	static views/link views/markdown views/diagram views views/questions views/pages
	site web web/mcp cmd/skillatlas`)

// confined names the only packages that may import something.
var confined = map[string][]string{
	"github.com/gofiber/":              {"web"},
	"github.com/blevesearch/bleve":     {"index/internal/search/store"},
	"github.com/modelcontextprotocol/": {"web/mcp"},
	"github.com/fsnotify/":             {"index/internal/watch"},
	"github.com/pelletier/":            {"index/internal/parse"},
	"os/exec":                          {"index/internal/git", "index/internal/git/gittest", "internal/judge", "internal/demo"},
	"net/http":                         {"web", "internal/models", "index/internal/git/gittest"},
}

func TestImportsRunOneWay(t *testing.T) {
	files := 0
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "node_modules" {
			return cmp.Or(err, fs.SkipDir)
		}
		if filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range parsed.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if why := objection(path.Dir(filepath.ToSlash(file)), imported); why != "" {
				t.Errorf("%s imports %s: %s", file, imported, why)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func objection(importer, imported string) string {
	ours, isOurs := strings.CutPrefix(imported, module)
	switch {
	case !slices.Contains(layers, importer):
		return "its package is not among the layers"
	case isOurs && slices.Index(layers, ours) >= slices.Index(layers, importer):
		return "that is a higher layer"
	case isOurs && strings.HasSuffix(ours, "test"):
		return "only tests may"
	case strings.HasPrefix(importer, "views") && (imported == "os" || imported == "net"):
		return "views do no I/O"
	}
	for prefix, allowed := range confined {
		if strings.HasPrefix(imported, prefix) && !slices.Contains(allowed, importer) {
			return "only " + strings.Join(allowed, " and ") + " may"
		}
	}
	return ""
}

func TestTheImageIsGivenEveryPackage(t *testing.T) {
	ignore, err := os.ReadFile(".dockerignore")
	if err != nil {
		t.Fatal(err)
	}
	for _, layer := range layers {
		if top, _, _ := strings.Cut(layer, "/"); !slices.Contains(strings.Fields(string(ignore)), "!"+top) {
			t.Errorf(".dockerignore leaves out %s", layer)
		}
	}
}
