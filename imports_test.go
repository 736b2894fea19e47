// Package . holds the tests that concern the whole tree.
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

// layers lists the top folders from the bottom up. A package imports only from its own layer and those before it.
var layers = []string{"index", "internal", "static", "views", "web", "cmd"}

// confined names the only packages that may import something.
var confined = map[string][]string{
	"github.com/gofiber/":              {"web"},
	"github.com/blevesearch/bleve":     {"index/search/store"},
	"github.com/modelcontextprotocol/": {"web/mcp"},
	"github.com/fsnotify/":             {"index/watch"},
	"github.com/pelletier/":            {"index/parse"},
	"os/exec":                          {"index/git", "internal/testenv", "internal/judge", "internal/demo"},
	"net/http":                         {"web", "internal/models", "internal/testenv"},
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
	case layerOf(importer) < 0:
		return "its package is in none of the layers"
	case isOurs && layerOf(ours) > layerOf(importer) && !forTests(importer):
		return "that is a higher layer"
	case isOurs && forTests(ours) && !forTests(importer):
		return "only tests may"
	case isOurs && strings.HasPrefix(importer, ours+"/") && !forTests(importer):
		return "that is a folder above it"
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

func layerOf(dir string) int {
	top, _, _ := strings.Cut(dir, "/")
	return slices.Index(layers, top)
}

func forTests(dir string) bool { return strings.Contains(dir, "test") }

func TestTheImageIsGivenEveryPackage(t *testing.T) {
	ignore, err := os.ReadFile(".dockerignore")
	if err != nil {
		t.Fatal(err)
	}
	for _, layer := range layers {
		if !slices.Contains(strings.Fields(string(ignore)), "!"+layer) {
			t.Errorf(".dockerignore leaves out %s", layer)
		}
	}
}
