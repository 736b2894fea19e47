package flow

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Main returns the chains of calls that coordinate the most work. If several chains are copies of each other, only one is returned.
func Main(s *index.Snapshot, limit int) []Summary {
	main := []Summary{}
	var shown []flowFingerprint
	for _, entry := range GraphOf(s).Entries() {
		if len(main) == limit || !entry.Orchestrates {
			break
		}
		if vocab.IsBoilerplate(s.Item(entry.Item)) {
			continue
		}
		if next := fingerprintFlow(s, entry.Item); !slices.ContainsFunc(shown, next.isSimilarTo) {
			main, shown = append(main, summarizeEntryPoint(s, entry)), append(shown, next)
		}
	}
	return main
}

func summarizeEntryPoint(s *index.Snapshot, entry EntryPoint) Summary {
	return Summary{Ref: *s.Ref(entry.Item), Summary: entry.Summary, Size: entry.Size, Problems: entry.Problems}
}

// flowFingerprint holds what stays the same when a flow is copied elsewhere, so that copies can be recognised.
type flowFingerprint struct {
	name, family string
	callees      map[string]bool
}

func fingerprintFlow(s *index.Snapshot, id string) flowFingerprint {
	o := flowFingerprint{name: nameWithoutPrefix(s.Item(id).Name), family: s.FamilyOrSelf(id), callees: map[string]bool{}}
	for _, edge := range GraphOf(s).Out(id) {
		if edge.Type.Call() {
			o.callees[nameWithoutPrefix(edge.Target)] = true
		}
	}
	return o
}

// isSimilarTo reports whether two flows are copies, or share most of their callees.
func (a flowFingerprint) isSimilarTo(b flowFingerprint) bool {
	shared := 0
	for name := range a.callees {
		if b.callees[name] {
			shared++
		}
	}
	return a.family == b.family || a.name == b.name && shared > 0 || 3*shared > len(a.callees)+len(b.callees)
}

func nameWithoutPrefix(name string) string {
	return strings.ToLower(name[strings.LastIndexAny(name, ":/@")+1:])
}
