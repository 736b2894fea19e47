// Package calls finds the edges between the items of one repository: those
// that frontmatter and settings declare, and those that prose implies.
package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
)

// Edges returns the edges that start at items, in the order of the items and then of their text. A context's members may
// include items from elsewhere, such as the home folder; these are targets only. known, which may be nil, caches the texts
// that were scanned before.
func Edges(items []*model.Item, contexts []*model.Context, known *cache.Memo) []model.Edge {
	repo := newRepository(items, contexts)
	texts := newTextCache(repo.names, known)
	found := make([][]model.Edge, len(items))
	parallel.Each(len(items), func(i int) {
		found[i] = (&source{Item: items[i], repo: repo, texts: texts}).findEdges()
	})
	edges := slices.Concat(found...)
	suggest(edges, repo)
	return edges
}

// source collects the edges of one item.
type source struct {
	*model.Item
	repo        *repository
	texts       *textCache
	filesByPath map[string][]model.File // once needed
	lines       []string                // of Source, once needed
	edges       []model.Edge
	held        map[edgeKey]bool
}

func (s *source) findEdges() []model.Edge {
	s.declare()
	passages := s.passages()
	s.infer(passages)
	s.addMissingPeers()
	s.useFiles(passages)
	return s.edges
}

type edgeKey struct {
	target string
	kind   model.EdgeType
}

func keyOf(edge *model.Edge) edgeKey { return edgeKey{cmp.Or(edge.To, edge.Target), edge.Type} }

// add keeps the first edge of each target and type.
func (s *source) add(edge model.Edge) {
	key := keyOf(&edge)
	if s.held[key] || edge.To == s.ID {
		return
	}
	if s.held == nil {
		s.held = map[edgeKey]bool{}
	}
	s.held[key] = true
	edge.From = s.ID
	s.edges = append(s.edges, edge)
}

func (s *source) has(target string, kinds ...model.EdgeType) bool {
	return slices.ContainsFunc(kinds, func(kind model.EdgeType) bool {
		return s.held[edgeKey{target, kind}]
	})
}

// sentenceChars is the most that an edge quotes of its line.
const sentenceChars = 240

// excerpt returns line, or the part of a long line around the byte at.
func excerpt(line string, at int) string {
	if text, indent := trim(line); len(line) <= sentenceChars && indent <= at {
		return text
	}
	const widest = 4 * sentenceChars
	before := []rune(strings.TrimLeft(tail(line[:at], widest), " \t"))
	after := []rune(strings.TrimRight(head(line[at:], widest), " \t\r\n"))
	keep := min(len(before), max(sentenceChars/2, sentenceChars-len(after)))
	text := string(before[len(before)-keep:])
	if keep < len(before) {
		text = "…" + text
	}
	if rest := sentenceChars - keep; rest < len(after) {
		return text + string(after[:rest]) + "…"
	}
	return text + string(after)
}
