package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// The rules whose findings are mended by shortening.
const (
	cutDescription    = "cut-description"
	listingOverBudget = "listing-over-budget"
)

// targetChars is the length to shorten a description to. It is enough to say what an item does and when.
const targetChars = 300

// savedByCut is how many tokens a listed text loses when it is cut to targetChars.
func savedByCut(shown string) int {
	chars := []rune(shown)
	return model.Tokens(shown) - model.Tokens(string(chars[:min(len(chars), targetChars)]))
}

// planShortenings adds an action for each listing that is over its budget, and for the descriptions that the listing cuts off.
func (p *planner) planShortenings() {
	// A subfolder is measured only if its own entries are to blame, which the rule has worked out.
	blamed := map[[2]string]bool{}
	for _, f := range p.Findings {
		if f.Rule == listingOverBudget && f.Silenced == "" {
			blamed[[2]string{f.Repo, f.Subject}] = true
		}
	}
	covered := map[*model.Item]bool{}
	for _, context := range p.Contexts {
		if context.Type == model.ProjectContext && (context.Dir == "." || blamed[[2]string{context.Repo, "skills in " + context.Dir}]) {
			p.shorten(context, covered)
		}
	}
	for _, context := range p.Contexts {
		if context.Type == model.PluginContext {
			p.shorten(context, covered)
		}
	}
	cut := slices.DeleteFunc(slices.Clone(p.Findings), func(f model.Finding) bool {
		return f.Rule != cutDescription || f.Silenced != "" || covered[p.Item(f.Item)] || p.leaving[p.Item(f.Item)]
	})
	for _, group := range groupBy(cut, func(f model.Finding) string { return f.Repo }) {
		action := Action{Type: Shorten, Why: "Claude sees only the start of a long description, so the words after that do nothing."}
		var items []*model.Item
		for _, f := range group {
			item := p.Item(f.Item)
			items, action.TokensSaved = append(items, item), action.TokensSaved+savedByCut(item.Listing())
			action.Evidence = append(action.Evidence, evidenceAt(item, f.Line, "%s", f.Message))
		}
		action.Message = fmt.Sprintf("Shorten %s.", descriptionsOf(items))
		p.add(action, worthOfWarning, items, nil)
	}
}

func descriptionsOf(items []*model.Item) string {
	return display.Either(len(items) > 1, "the descriptions of ", "the description of ") + names(items)
}

// entry is an item in a listing. saved is what cutting its description would gain.
type entry struct {
	item          *model.Item
	tokens, saved int
}

// shorten adds the action for one listing. Its figures hold for the files as they are, whether or not other actions are taken.
func (p *planner) shorten(context *model.Context, covered map[*model.Item]bool) {
	var entries []entry
	count, total, leaving, budget := 0, 0, 0, context.Budget(model.DefaultContextWindow)
	for member := range context.All() {
		shown, _, listed := context.Entry(member)
		if !listed || member.Item.Kind == model.Agent {
			continue
		}
		if covered[member.Item] && context.Type == model.PluginContext {
			return
		}
		tokens := model.EntryTokens(member.Name, shown)
		count, total = count+1, total+tokens
		if p.leaving[member.Item] {
			leaving += tokens
		} else {
			entries = append(entries, entry{member.Item, tokens, savedByCut(shown)})
		}
	}
	if total-leaving <= budget {
		return
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(b.saved-a.saved, b.tokens-a.tokens) })
	action, where := Action{Type: Shorten}, "at the top of "+context.Repo
	if context.Type == model.PluginContext {
		where = "in the plugin " + context.Name
	} else if context.Dir != "." {
		where = "in " + context.Repo + "/" + context.Dir
	}
	// A repository is named even if all the long descriptions come from another's plugin.
	action.Repos = []string{context.Repo}
	var items []*model.Item
	for _, e := range entries {
		if total-action.TokensSaved <= budget || e.saved == 0 && len(items) >= namesListed {
			break
		}
		items, covered[e.item], action.TokensSaved = append(items, e.item), true, action.TokensSaved+e.saved
		action.Evidence = append(action.Evidence, evidenceAt(e.item, e.item.KeyLine("description"), "Its entry takes about %d tokens.", e.tokens))
	}
	action.Message = fmt.Sprintf("Shorten %s, so that the skill listing %s fits its budget.", descriptionsOf(items), where)
	action.Why = fmt.Sprintf("Claude picks skills from a listing of their descriptions. This one takes about %d tokens against a "+
		"budget of %d, so the least used skills lose their descriptions. ", total, budget)
	if left := total - action.TokensSaved; left <= budget {
		action.Why += fmt.Sprintf("Cutting these to %d characters each, when_to_use included, leaves about %d.", targetChars, left)
	} else {
		action.Message = fmt.Sprintf("Shorten the listing of %d skills and commands %s, starting with %s.", count, where, names(items))
		if action.TokensSaved > 0 {
			action.Why += fmt.Sprintf("Cutting the long ones to %d characters still leaves about %d. ", targetChars, left)
		}
		action.Why += "Set `disable-model-invocation: true` on the skills that only people start, or split the rest into plugins."
	}
	// A listing that is barely over loses little.
	p.add(action, worthOfBudget*min(float64(total)/float64(budget)/1.5, 1), items, nil)
}
