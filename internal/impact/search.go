package impact

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/detail"
)

type place struct {
	repo, path string
	number     int
}

// hit is a line, with the name at text[start:end].
type hit struct {
	place
	use        Use
	owner      *model.Item
	edge       model.EdgeType
	text       string
	start, end int
}

// search gathers the lines that name one item.
type search struct {
	snapshot *index.Snapshot
	item     *model.Item
	names    []string
	// hits starts with the lines that the call graph knows. onEdge indexes those by location, so that the text search adds no duplicates.
	hits       []*hit
	onEdge     map[place]*hit
	unsearched []Unsearched
}

func newSearch(s *index.Snapshot, item *model.Item) *search {
	return &search{snapshot: s, item: item, names: namesOf(item), onEdge: map[place]*hit{}}
}

// run searches the item's own repository first, and then the others. Bare names are searched where they could reach the item:
// between the home folder and any repository, and in repositories that enable the item's plugin. Elsewhere only names with the
// plugin's prefix count.
func (s *search) run() {
	detail, _ := detail.Of(s.snapshot, s.item.ID)
	s.addEdges()
	s.searchRepo(s.item.Repo, append(s.names, spellings(s.names)...))
	personal := slices.ContainsFunc(s.snapshot.Repos, func(r model.Repo) bool { return r.Personal && r.Name == s.item.Repo })
	for _, repo := range s.snapshot.Repos {
		switch {
		case repo.Name == s.item.Repo:
		case personal || repo.Personal:
			s.searchRepo(repo.Name, s.names)
		case slices.ContainsFunc(detail.EnabledBy, func(c *model.Context) bool { return c.Repo == repo.Name }):
			s.searchRepo(repo.Name, normalize(append(exportedNames(s.item), s.names...)))
		default:
			s.searchRepo(repo.Name, exportedNames(s.item))
		}
	}
}

func (s *search) addEdges() {
	for i := range s.snapshot.Edges {
		edge := &s.snapshot.Edges[i]
		if edge.To != s.item.ID {
			continue
		}
		from, use := s.snapshot.Item(edge.From), useOf(edge)
		for _, at := range edge.Occurrences() {
			where := place{from.Repo, at.Path, at.Line}
			if known := s.onEdge[where]; known == nil {
				s.onEdge[where] = &hit{place: where, use: use, owner: from, edge: edge.Type, text: at.Sentence}
				s.hits = append(s.hits, s.onEdge[where])
			} else if surer(use, known.use) {
				known.use, known.edge = use, edge.Type
			}
		}
	}
}

func useOf(edge *model.Edge) Use {
	switch {
	case edge.Doubtful:
		return MayCall
	case edge.Type.Call():
		return Call
	case edge.Type == model.Mention:
		return Named
	}
	return Declared
}

var useOrder = Uses()

func surer(a, b Use) bool { return slices.Index(useOrder, a) < slices.Index(useOrder, b) }

func (s *search) searchRepo(repo string, names []string) {
	for _, file := range FilesNaming(s.snapshot.Repo(repo), names) {
		switch {
		case file.Err == nil:
			s.searchFile(repo, file, names)
		case repo == s.item.Repo:
			// An unreadable file of another repository is not reported, since it would add a caveat to the items of every plugin.
			s.unsearched = append(s.unsearched, Unsearched{repo, file.Path, file.Err.Error()})
		}
	}
}

// searchFile records one hit for each line that holds a name. If a line holds several, the one that is surest to break is kept.
func (s *search) searchFile(repo string, file File, names []string) {
	text := file.Text
	number, start, end := 0, 0, -1
	var best *hit
	for _, found := range occurrences(appendLower(nil, text), names) {
		for end < found.start {
			s.keep(best)
			best, number, start = nil, number+1, end+1
			line, _, _ := strings.Cut(text[start:], "\n")
			end = start + len(line)
		}
		h := hit{place: place{repo, file.Path, number}, owner: file.Owner, text: text[start:end], start: found.start - start}
		h.end = min(found.end, end) - start
		h.use = s.classify(&h)
		if best == nil || surer(h.use, best.use) {
			best = &h
		}
	}
	s.keep(best)
}

// keep records a hit. It skips the frontmatter line that declares the item's own name.
func (s *search) keep(h *hit) {
	if h == nil {
		return
	}
	if known := s.onEdge[h.place]; known != nil {
		known.text, known.start, known.end = h.text, h.start, h.end
		return
	}
	if key, named := s.item.Key("name"); named && h.place == (place{s.item.Repo, s.item.Path, key.Line}) {
		return
	}
	s.hits = append(s.hits, h)
}

// classify decides how a line uses the name. The result affects only the line's label and position: every line is listed.
func (s *search) classify(h *hit) Use {
	before, name, after := h.text[:h.start], h.text[h.start:h.end], h.text[h.end:]
	switch owner := h.owner; {
	case s.isOwn(h):
		return Own
	case !looksLikeName(before, name, after, s.names):
		return Word
	case owner != nil && owner.Kind == s.item.Kind && vocab.BareName(owner.Name) == vocab.BareName(s.item.Name),
		hasOtherPrefix(before, name, s.names):
		return Namesake
	}
	return Named
}

func (s *search) isOwn(h *hit) bool {
	if s.item.Kind == model.Hook || s.item.Kind == model.MCP { // Several of these are defined in one file.
		return h.place == place{s.item.Repo, s.item.Path, s.item.Line}
	}
	return h.owner == s.item
}
