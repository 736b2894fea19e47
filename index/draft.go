package index

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/overlap"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/internal/search"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/internal/text"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/vocab"
)

const (
	neighboursShown = 6
	// rivalsAsked leaves enough once copies are folded.
	rivalsAsked = 60
)

// CheckDraft sets a draft against one of this Live's snapshots: what is close
// to it, what it would compete with, and what already holds its name.
func (l *Live) CheckDraft(ctx context.Context, s *Snapshot, draft model.Draft) (model.DraftCheck, error) {
	item, problems, err := readDraft(draft)
	if err != nil {
		return model.DraftCheck{}, err
	}
	found, err := l.Search(ctx, s, model.Query{
		Text: plainWords(item.Trigger()), Window: model.Window{Limit: neighboursShown},
		Filters: map[string][]string{"kind": {string(model.Skill), string(model.Agent), string(model.Command)}},
	})
	if err != nil {
		return model.DraftCheck{}, err
	}
	isItself := func(id string) bool { return draft.File != "" && s.isAt(s.items[id], filepath.ToSlash(draft.File)) }
	check := model.DraftCheck{
		Kind: item.Kind, Name: item.Name, Description: item.Trigger(), Problems: problems, Clashes: s.clashes(item, isItself),
		Nearest: []model.Neighbour{}, Conflicts: []model.Neighbour{},
	}
	rivals := slices.DeleteFunc(s.analysis.Rivals(item, rivalsAsked), func(m overlap.Match) bool { return isItself(m.ID) })
	s.weigh(&check, item, rivals, slices.DeleteFunc(found.Hits, func(hit model.Hit) bool { return isItself(hit.ID) }))
	return check, nil
}

func readDraft(draft model.Draft) (item *model.Item, problems []string, err error) {
	if len(draft.Text) > model.MaxDraft {
		return nil, nil, invalid("the draft is longer than the limit of %d KiB; its frontmatter and first sections are enough", model.MaxDraft>>10)
	}
	if draft.Kind != "" && !draft.Kind.Callable() {
		return nil, nil, invalid("the kind must be skill, agent or command")
	}
	written, _ := source.Text([]byte(draft.Text))
	if strings.ContainsRune(written, 0) {
		return nil, nil, invalid("the draft cannot be read: %v", source.ErrBinary)
	}
	written = strings.TrimSpace(written)
	kind := cmp.Or(draft.Kind, model.Skill)
	if head := parse.Head(written); draft.Kind == "" && cmp.Or(head.Get("tools"), head.Get("skills"), head.Get("color"), head.Get("permissionMode")) != nil {
		kind = model.Agent
	}
	var faults fault.List
	definition := parse.Markdown(kind, "draft", written, &faults)
	item, problems = definition.Item, []string{}
	if _, described := item.Key("description"); !described {
		item.Description = model.Shorten(strings.Join(strings.Fields(item.Body), " "), model.DefaultListingChars)
	}
	if plainWords(item.Trigger()) == "" {
		return nil, nil, invalid("the draft is empty; write a sentence that says what it will do, or paste its file")
	}
	item.Name, item.Status = strings.TrimPrefix(strings.TrimSpace(cmp.Or(item.Fields.Name, draft.Name)), "/"), model.Active
	for _, f := range faults {
		problems = append(problems, fmt.Sprintf("Line %d: %s", f.Line, f.Message))
	}
	return item, problems, nil
}

// plainWords makes a query of a text, in which no quote or minus is an operator.
func plainWords(sentence string) string {
	var words strings.Builder
	end := 0
	for token := range text.Tokens(sentence) {
		if token.End <= end || words.Len()+token.End-token.Start >= search.MaxQuery {
			continue
		}
		if token.Start >= end && words.Len() > 0 {
			words.WriteByte(' ')
		}
		words.WriteString(sentence[max(token.Start, end):token.End])
		end = token.End
	}
	return words.String()
}

// weigh joins two views of nearness. Overlap compares descriptions; search also
// reads bodies, which finds an item that does the job under other words.
func (s *Snapshot) weigh(check *model.DraftCheck, draft *model.Item, rivals []overlap.Match, hits []model.Hit) {
	var strong []string
	for _, hit := range hits {
		if hit.Strong && hit.Status.Usable() {
			strong = append(strong, hit.ID)
		}
		if hit.Status.Usable() && !slices.ContainsFunc(rivals, func(m overlap.Match) bool { return m.ID == hit.ID }) && (hit.Strong || len(rivals) < neighboursShown) {
			rivals = append(rivals, overlap.Match{ID: hit.ID})
		}
	}
	verdictOf := func(m overlap.Match) model.Verdict {
		switch found := slices.Contains(strong, m.ID); {
		case m.Level == model.Conflict, m.Level == model.Near && found:
			return model.Reuse
		case m.Level == model.Near, found:
			return model.Extend
		}
		return model.Write
	}
	order := []model.Verdict{model.Reuse, model.Extend, model.Write}
	slices.SortStableFunc(rivals, func(a, b overlap.Match) int {
		return slices.Index(order, verdictOf(a)) - slices.Index(order, verdictOf(b))
	})

	shown := map[*model.Family]bool{}
	for _, match := range rivals {
		item, family := s.items[match.ID], s.families[match.ID]
		competes := match.Level == model.Conflict && item.Choosable() && draft.Choosable() && len(check.Conflicts) < neighboursShown
		if family != nil && shown[family] || !competes && len(check.Nearest) == neighboursShown {
			continue
		}
		shown[family] = true
		neighbour := model.Neighbour{Ref: item.Ref(), Level: match.Level, Score: match.Score, Text: s.analysis.Explain(draft, item).B}
		if len(check.Nearest) < neighboursShown {
			check.Nearest = append(check.Nearest, neighbour)
		}
		if competes {
			check.Conflicts = append(check.Conflicts, neighbour)
		}
	}
	check.Verdict, check.Summary = model.Write, "Nothing is close. Go ahead and write it."
	if len(rivals) > 0 && verdictOf(rivals[0]) != model.Write {
		best := check.Nearest[0]
		check.Verdict, check.Summary = model.Extend, fmt.Sprintf("Consider extending the %s %s: it does something close.", best.Kind, best.Name)
		if verdictOf(rivals[0]) == model.Reuse {
			check.Verdict, check.Summary = model.Reuse, fmt.Sprintf("Reuse the %s %s: it seems to do this already.", best.Kind, best.Name)
		}
	}
}

func (s *Snapshot) clashes(draft *model.Item, isItself func(id string) bool) []model.Clash {
	clashes := []model.Clash{}
	name, isAgent := draft.Name, draft.Kind == model.Agent
	builtin := func(format string) { clashes = append(clashes, model.Clash{Message: fmt.Sprintf(format, name)}) }
	switch {
	case name == "":
		return clashes
	case isAgent && vocab.Agents.Has(name):
		builtin("%s is a built-in agent, which this one would replace.")
	case isAgent:
	case vocab.BundledSkills.Has(name):
		builtin("/%s is a skill that comes with Claude Code, which this one would replace.")
	case vocab.Commands.Has(name), vocab.CommandAliases.Has(name):
		builtin("/%s is a built-in command.")
	}
	for _, item := range s.Items {
		if len(clashes) == neighboursShown || !item.Kind.Callable() || (item.Kind == model.Agent) != isAgent || !item.Status.Usable() {
			continue
		}
		if slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Name == name || slices.Contains(p.Aliases, name) }) && !isItself(item.ID) {
			message := fmt.Sprintf("A %s in %s already answers to %s.", item.Kind, item.Repo, name)
			if isAgent {
				message = "An" + message[1:]
			}
			clashes = append(clashes, model.Clash{Message: message, Item: new(item.Ref())})
		}
	}
	return clashes
}
