package review

import (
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
			if item != nil && r.touched[item.Path] {
				roots[item.Root] = true
			}
		}
	}
	var before, after []Listing
	r.report.Tokens.Before, before = r.estimateTokens(r.Before, roots)
	r.report.Tokens.After, after = r.estimateTokens(r.After, roots)
	was := map[string]Listing{}
	for _, listing := range before {
		was[listing.Name] = listing
	}
	for _, listing := range after {
		listing.Before = was[listing.Name].After
		if listing.Before != listing.After {
			r.report.Listings = append(r.report.Listings, listing)
		}
	}
}

// estimateTokens returns the tokens that a snapshot always loads, and the size of each skill listing that matters to the change.
func (r *reportBuilder) estimateTokens(s *index.Snapshot, roots map[string]bool) (always int, listings []Listing) {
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
		for _, share := range cost.Always {
			if counts {
				always += share.Tokens
			}
		}
		listings = append(listings, Listing{name, Amount{After: cost.ListingTokens}, cost.Budget})
	}
	return always, listings
}
