package impact

import (
	"maps"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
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
	item  *model.Item
	names []string
	// enabledBy holds the contexts that enable the item's plugin.
	enabledBy []*model.Context
	// hits starts with the lines that the call graph knows. onEdge indexes those by location, so that the text search adds no duplicates.
	hits   []*hit
	onEdge map[place]*hit
	unread []model.Unread
}

// Found is what a search found for one item.
type Found struct {
	// Lines holds every line that names the item, those in its own files too.
	Lines []Line
	// Unread lists what could not be searched, and so may name it too.
	Unread []model.Unread
}

// Search finds the lines that name each of some items, by the item's id. It searches each repository once, however many items there are.
func Search(s *index.Snapshot, items []*model.Item) map[string]Found {
	found := make(map[string]Found, len(items))
	for _, done := range searchAll(s, items) {
		found[done.item.ID] = Found{Lines: linesOf(done.hits), Unread: done.unread}
	}
	return found
}

func searchAll(s *index.Snapshot, items []*model.Item) []*search {
	searches := make([]*search, len(items))
	for i, item := range items {
		searches[i] = newSearch(s, item)
	}
	// Each repository's results are kept apart until all are in, so that their order does not depend on timing.
	files, askers := make([][]File, len(s.Repos)), make([]map[string][]*search, len(s.Repos))
	parallel.Each(len(s.Repos), func(i int) {
		askers[i] = map[string][]*search{}
		for _, one := range searches {
			for _, name := range normalize(one.namesIn(s, s.Repos[i])) {
				askers[i][name] = append(askers[i][name], one)
			}
		}
		files[i] = FilesNaming(s.Repo(s.Repos[i].Name), slices.Collect(maps.Keys(askers[i])))
	})
	for i, repo := range s.Repos {
		for _, file := range files[i] {
			handOut(repo.Name, file, askers[i])
		}
	}
	for _, one := range searches {
		slices.SortStableFunc(one.hits[len(one.onEdge):], func(a, b *hit) int { return one.distanceTo(a) - one.distanceTo(b) })
	}
	return searches
}

// distanceTo puts the lines of the item's own repository first.
func (s *search) distanceTo(h *hit) int {
	if h.repo == s.item.Repo {
		return 0
	}
	return 1
}

func newSearch(s *index.Snapshot, item *model.Item) *search {
	one := &search{item: item, names: namesOf(item), enabledBy: detail.EnabledBy(s, item.ID), onEdge: map[place]*hit{}}
	for _, edge := range s.Graph().In(item.ID) {
		from, use := s.Item(edge.From), useOf(&edge)
		for _, at := range edge.Occurrences() {
			where := place{from.Repo, at.Path, at.Line}
			if known := one.onEdge[where]; known == nil {
				one.onEdge[where] = &hit{place: where, use: use, owner: from, edge: edge.Type, text: at.Sentence}
				one.hits = append(one.hits, one.onEdge[where])
			} else if surer(use, known.use) {
				known.use, known.edge = use, edge.Type
			}
		}
	}
	return one
}

// namesIn lists the names to look for in a repository. Bare names are searched where they could reach the item: in its own
// repository, between the home folder and any other, and in those that enable its plugin. Elsewhere only prefixed names count.
func (s *search) namesIn(snapshot *index.Snapshot, repo model.Repo) []string {
	switch {
	case repo.Name == s.item.Repo:
		return slices.Concat(s.names, spellings(s.names))
	case repo.Personal || snapshot.Repo(s.item.Repo).Personal:
		return slices.Clone(s.names)
	case slices.ContainsFunc(s.enabledBy, func(c *model.Context) bool { return c.Repo == repo.Name }):
		return slices.Concat(exportedNames(s.item), s.names)
	}
	return exportedNames(s.item)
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

// handOut gives each search the lines of a file that hold one of its names. Of several on one line, the surest to break is kept.
func handOut(repo string, file File, askers map[string][]*search) {
	for _, line := range file.Lines {
		best := map[*search]*hit{}
		for _, at := range line.names {
			for _, s := range askers[at.name] {
				h := &hit{place: place{repo, file.Path, line.Number}, owner: file.Owner, text: line.Text, start: at.start, end: at.end}
				if h.use = s.classify(h); best[s] == nil || surer(h.use, best[s].use) {
					best[s] = h
				}
			}
		}
		for s, h := range best {
			s.keep(h)
		}
	}
	if file.Unread == "" {
		return
	}
	unread := model.Unread{Repo: repo, Path: file.Path, Reason: file.Unread}
	for name, searches := range askers {
		if file.unsure != nil && !slices.Contains(file.unsure, name) {
			continue
		}
		for _, s := range searches {
			// What is hidden in an item's own files goes with the item.
			isOwn := file.unsure != nil && file.Owner == s.item
			if !isOwn && (len(s.unread) == 0 || s.unread[len(s.unread)-1] != unread) {
				s.unread = append(s.unread, unread)
			}
		}
	}
}

// keep records a hit. It skips the frontmatter line that declares the item's own name.
func (s *search) keep(h *hit) {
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
