package review

import (
	"maps"
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/health"
)

// topContext returns the context of a session that starts in a repository's top folder, or nil.
func topContext(s *index.Snapshot, repo string) *model.Context {
	for _, context := range s.Contexts {
		if context.Repo == repo && context.Type == model.ProjectContext && context.Dir == "." {
			return context
		}
	}
	return nil
}

// reportCost estimates the tokens before and after the change for the top folder, each plugin, and each package that the change touches.
func (r *reportBuilder) reportCost() {
	roots := map[string]bool{}
	for _, p := range r.pairs {
		for _, item := range []*model.Item{p.before, p.after} {
			if item != nil && item.Aside == "" && r.touched[item.Path] {
				for dir := item.Root; !roots[dir]; dir = path.Dir(dir) { // The folders above tell what it inherits.
					roots[dir] = true
				}
			}
		}
	}
	before, after := r.estimateTokens(r.Before, roots), r.estimateTokens(r.After, roots)
	r.report.Tokens = Amount{before.total, after.total}
	r.reportFolders(before.byDir, after.byDir)
	was := map[string]Listing{}
	for _, listing := range before.listings {
		was[listing.Name] = listing
	}
	for _, listing := range after.listings {
		listing.Before = was[listing.Name].After
		if listing.Before != listing.After {
			r.report.Listings = append(r.report.Listings, listing)
		}
	}
}

// notableGrowth is the number of always-loaded tokens from which a folder's growth is a remark. It is about a page of text.
const notableGrowth = 500

// reportFolders reports the subfolders whose always-loaded tokens change for a reason of their own.
func (r *reportBuilder) reportFolders(before, after map[string]int) {
	// A folder with no project of its own loads what the one above it does.
	at := func(byDir map[string]int, dir string) int {
		for ; dir != path.Dir(dir); dir = path.Dir(dir) {
			if tokens, found := byDir[dir]; found {
				return tokens
			}
		}
		return byDir[dir]
	}
	dirs := maps.Clone(before)
	maps.Copy(dirs, after)
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		tokens := Amount{at(before, dir), at(after, dir)}
		growth := tokens.After - tokens.Before - (at(after, path.Dir(dir)) - at(before, path.Dir(dir)))
		if growth == 0 || tokens.After == tokens.Before {
			continue
		}
		r.report.Folders = append(r.report.Folders, Folder{dir, tokens})
		if growth >= notableGrowth {
			r.remarkOnGrowth(dir, tokens)
		}
	}
}

// remarkOnGrowth puts the remark on the folder's changed item that grew most.
func (r *reportBuilder) remarkOnGrowth(dir string, tokens Amount) {
	grown := slices.DeleteFunc(slices.Clone(r.pairs), func(p pair) bool {
		return p.after == nil || p.after.Root != dir || p.after.Aside != "" || !r.touched[p.after.Path]
	})
	if len(grown) == 0 {
		return
	}
	size := func(item *model.Item) int {
		switch {
		case item == nil:
			return 0
		case item.Kind.Callable():
			return len(item.Listing())
		}
		return len(item.Body)
	}
	item := slices.MaxFunc(grown, func(a, b pair) int { return size(a.after) - size(a.before) - (size(b.after) - size(b.before)) }).after
	change := changeTo(Status, item, item.Line, "A session in %s now always loads about %d tokens, up from %d.",
		dir, tokens.After, tokens.Before)
	change.Rule = Cost
	r.remark(model.Note, change)
}

// estimate is what a snapshot always loads: in total as Report.Tokens counts it, and for each project's folder.
type estimate struct {
	total    int
	byDir    map[string]int
	listings []Listing
}

// estimateTokens returns the tokens that a snapshot always loads, and the size of each skill listing that matters to the change.
func (r *reportBuilder) estimateTokens(s *index.Snapshot, roots map[string]bool) estimate {
	e := estimate{byDir: map[string]int{}}
	enabled := map[string]bool{}
	if top := topContext(s, r.Repo); top != nil {
		for member := range top.All() {
			enabled[member.Plugin] = true
		}
	}
	for _, context := range s.Contexts {
		name, counts := context.Dir, false
		switch {
		case context.Repo != r.Repo || context.Type == model.CollectionContext:
			continue
		case context.Type == model.PluginContext:
			name, counts = "plugin "+context.Name, !enabled[context.Name]
		case context.Dir == ".":
			name, counts = "top folder", true
		case !roots[context.Dir]:
			continue
		}
		cost, _ := health.CostOf(s, context.ID, 0, question.Page{Limit: 1})
		always := 0
		for _, share := range cost.Always {
			always += share.Tokens
		}
		if counts {
			e.total += always
		}
		if context.Type == model.ProjectContext {
			e.byDir[context.Dir] = always
		}
		e.listings = append(e.listings, Listing{name, Amount{After: cost.ListingTokens}, cost.Budget})
	}
	return e
}
