package flow

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Main returns the flows that orchestrate most work, with only one of each set of copies.
func Main(s *index.Snapshot, limit int) []Summary {
	main := []Summary{}
	var shown []signature
	for _, entry := range GraphOf(s).Entries() {
		if len(main) == limit || !entry.Orchestrates {
			break
		}
		if vocab.IsBoilerplate(s.Item(entry.Item)) {
			continue
		}
		if next := signatureOf(s, entry.Item); !slices.ContainsFunc(shown, next.resembles) {
			main, shown = append(main, summaryOf(s, entry)), append(shown, next)
		}
	}
	return main
}

func summaryOf(s *index.Snapshot, entry EntryPoint) Summary {
	return Summary{Ref: *s.Ref(entry.Item), Summary: entry.Summary, Size: entry.Size, Problems: entry.Problems}
}

// signature holds what stays the same when a flow is copied elsewhere, so that copies can be recognised.
type signature struct {
	name, family string
	callees      map[string]bool
}

func signatureOf(s *index.Snapshot, id string) signature {
	o := signature{name: baseName(s.Item(id).Name), family: s.FamilyOrSelf(id), callees: map[string]bool{}}
	for _, edge := range GraphOf(s).Out(id) {
		if edge.Type.Call() {
			o.callees[baseName(edge.Target)] = true
		}
	}
	return o
}

// resembles reports whether two flows are copies, or share most of their callees.
func (a signature) resembles(b signature) bool {
	shared := 0
	for name := range a.callees {
		if b.callees[name] {
			shared++
		}
	}
	return a.family == b.family || a.name == b.name && shared > 0 || 3*shared > len(a.callees)+len(b.callees)
}

func baseName(name string) string {
	return strings.ToLower(name[strings.LastIndexAny(name, ":/@")+1:])
}
