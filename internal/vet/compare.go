package vet

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// compareWith adds what the subject costs, the names that it takes, and what it competes for among our items.
func (b *builder) compareWith(ours *index.Snapshot) {
	var callable, others []*model.Item
	files := map[string]bool{}
	for _, item := range b.repo.Catalog.Items {
		if b.items[item] && item.Kind == model.Workflow && item.Status.Usable() {
			b.addName(item, nil)
		}
		if b.items[item] && item.Kind.Callable() && item.Status.Usable() {
			callable, files[fileOf(b.snapshot, item)] = append(callable, item), true
		}
	}
	// The candidate may lie inside a source, and is then no rival of itself.
	isOther := map[string]bool{}
	for _, item := range ours.Items {
		if item.Kind.Callable() && item.Status.Usable() && item.Aside == "" && !files[fileOf(ours, item)] {
			others, isOther[item.ID] = append(others, item), true
		}
	}
	b.report.Compared = len(others)
	for i, item := range callable {
		// A candidate that looks like a test fixture competes all the same, once it is installed.
		item = new(*item)
		item.Aside, callable[i] = "", item
		b.addName(item, others)
		if !item.Choosable() || len(others) == 0 {
			continue
		}
		check := drafts.CheckApartFrom(ours, item, func(id string) bool { return !isOther[id] })
		if check.Verdict == drafts.Reuse && len(check.Conflicts) == 0 {
			same := check.Nearest[0]
			b.claim(rivals, item.Path, item.KeyLine("description"), "%s seems to do the job of the %s %s (%s/%s).",
				item.Name, same.Kind, same.Name, same.Repo, same.Path)
		}
		for _, rival := range check.Conflicts {
			b.claim(rivals, item.Path, item.KeyLine("description"), "%s might conflict with the %s %s (%s/%s).",
				item.Name, rival.Kind, rival.Name, rival.Repo, rival.Path)
		}
	}
	for _, shift := range triggers.Takes(ours, callable...) {
		at := slices.IndexFunc(callable, func(item *model.Item) bool { return item.Name == shift.To })
		isOwnTest := slices.ContainsFunc(b.contexts, func(c *model.Context) bool {
			return source.Below(placeOf(ours, shift.Repo, shift.Path), placeOf(b.snapshot, c.Repo, c.Dir))
		})
		if at >= 0 && !isOwnTest {
			b.claim(takes, callable[at].Path, callable[at].KeyLine("description"), "%s The test is at %s/%s:%d.",
				shift.Taking(), shift.Repo, shift.Path, shift.Line)
		}
	}
	b.addBudget(ours, func(item *model.Item) bool { return files[fileOf(ours, item)] })
}

// fileOf identifies an item's file across snapshots.
func fileOf(s *index.Snapshot, item *model.Item) string { return placeOf(s, item.Repo, item.Path) }

func placeOf(s *index.Snapshot, repo, name string) string {
	r := s.Repo(repo)
	return path.Join(r.URL, r.Ref, filepath.ToSlash(r.Dir), name)
}

func (b *builder) addName(item *model.Item, others []*model.Item) {
	line := item.KeyLine("name")
	b.claim(names, item.Path, line, "%s%s", display.Either(item.Kind == model.Agent, "@", "/"), item.Name)
	for _, name := range item.Placements[0].Names() {
		if item.Plugin == "" && vocab.BuiltinOf(item.Kind, name) != vocab.NotBuiltin {
			b.claim(rivals, item.Path, line, "Claude Code has a built-in of the name %s.", name)
		}
		for _, other := range others {
			if other.Kind.Namespace() == item.Kind.Namespace() && index.AnswersTo(other, name) {
				b.claim(rivals, item.Path, line, "The %s at %s/%s also answers to %s.", other.Kind, other.Repo, other.Path, name)
			}
		}
	}
}

// countTokens counts what the subject adds to every conversation.
func (b *builder) countTokens() {
	counted := map[*model.Item]bool{}
	for _, c := range b.contexts {
		always, listing := health.StartupTokens(c, func(item *model.Item) bool {
			was := counted[item]
			counted[item] = true
			return !was
		})
		b.report.Tokens, b.report.ListingTokens = b.report.Tokens+always, b.report.ListingTokens+listing
	}
}

// addBudget finds our project with the least room for the subject's tokens.
func (b *builder) addBudget(ours *index.Snapshot, isSubject func(*model.Item) bool) {
	for _, c := range ours.Contexts {
		if c.Type != model.ProjectContext || ours.Repo(c.Repo).Catalog.Aside[c.Dir] != "" {
			continue
		}
		_, used := health.StartupTokens(c, func(item *model.Item) bool { return !isSubject(item) })
		budget := &Budget{Project: path.Join(c.Repo, c.Dir), Used: used, Limit: c.Budget(model.DefaultContextWindow)}
		if least := b.report.Budget; least == nil || budget.Limit-budget.Used < least.Limit-least.Used {
			b.report.Budget = budget
		}
	}
}
