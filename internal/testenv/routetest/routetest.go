// Package routetest makes trigger tests and stored routes for fixtures.
package routetest

import (
	"os"
	"path/filepath"
	"testing"

	testfile "github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// Expecting returns the txtar entry of a test file, in which one request expects one item.
func Expecting(request, name string) string {
	return testenv.File(testfile.File, testfile.Header+testfile.Entry(testfile.Test{Request: request, Expect: []string{name}}))
}

// AllTo returns the txtar entry of a verdicts file that routes every test of a repository to one item. It holds the other entries too.
func AllTo(t *testing.T, archive, pick string, entries ...verdicts.Entry) string {
	t.Helper()
	awaiting, err := triggers.AwaitingRoute(indextest.Snapshot(t, archive))
	testenv.Must(t, err)
	for _, request := range awaiting {
		entries = append(entries, request.Entry(pick, "", "stand-in"))
	}
	file := filepath.Join(t.TempDir(), "verdicts.yaml")
	testenv.Must(t, verdicts.Record(file, entries))
	data, err := os.ReadFile(file)
	testenv.Must(t, err)
	return testenv.File(verdicts.File, string(data))
}
