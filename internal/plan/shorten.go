package plan

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// cutDescription is the rule whose findings are mended by shortening.
const cutDescription = "cut-description"

// targetEntryTokens is the size to shorten a description to. It is about 300 characters, enough to say what an item does and when.
const targetEntryTokens = 75

// planShortenings adds an action for each listing that is over its budget, and for the descriptions that the listing cuts off.
func (p *planner) planShortenings() {
	covered := map[*model.Item]bool{}
	for _, context := range p.Contexts {
		if context.Type == model.ProjectContext && context.Dir == "." {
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
		action := Action{Type: Shorten, Why: "The listing cuts a long description off, and the triggers after that point do nothing."}
		var items []*model.Item
		for _, f := range group {
			item := p.Item(f.Item)
			items, action.TokensSaved = append(items, item), action.TokensSaved+max(entryTokens(item)-targetEntryTokens, 0)
			action.Evidence = append(action.Evidence, evidenceAt(item, f.Line, "%s", f.Message))
		}
		action.Message = fmt.Sprintf("Shorten the description of %s.", names(items))
		p.add(action, worthOfWarning, items, nil)
	}
}

type entry struct {
	item   *model.Item
	tokens int
}

func (p *planner) shorten(context *model.Context, covered map[*model.Item]bool) {
	var entries []entry
	total, budget, isCovered := 0, context.Budget(model.DefaultContextWindow), false
	for member := range context.All() {
		if shown, _, listed := context.Entry(member); listed && member.Item.Kind != model.Agent && !p.leaving[member.Item] {
			entries = append(entries, entry{member.Item, model.EntryTokens(member.Name, shown)})
			total, isCovered = total+entries[len(entries)-1].tokens, isCovered || covered[member.Item]
		}
	}
	if total <= budget || isCovered {
		return
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return b.tokens - a.tokens })
	action, where := Action{Type: Shorten}, "at the top of "+context.Repo
	if context.Type == model.PluginContext {
		where = "in the plugin " + context.Name
	}
	var items []*model.Item
	for _, e := range entries {
		if total-action.TokensSaved <= budget || e.tokens <= targetEntryTokens && len(items) >= namesListed {
			break
		}
		items, covered[e.item], action.TokensSaved = append(items, e.item), true, action.TokensSaved+max(e.tokens-targetEntryTokens, 0)
		action.Evidence = append(action.Evidence, evidenceAt(e.item, e.item.KeyLine("description"), "Its entry takes about %d tokens.", e.tokens))
	}
	action.Message = fmt.Sprintf("Shorten %s %s, namely %s.", display.Counted(len(items), "description"), where, names(items))
	action.Why = fmt.Sprintf("The listing takes about %d tokens against a budget of %d, so the least used entries lose their descriptions. ",
		total, budget)
	if left := total - action.TokensSaved; left <= budget {
		action.Why += "Cut to about 300 characters each, these bring it within the budget."
	} else {
		action.Message = fmt.Sprintf("Shorten the listing of %d skills and commands %s.", len(entries), where)
		action.Why += fmt.Sprintf("Cutting the long ones to 300 characters leaves about %d, so also set disable-model-invocation "+
			"on what only people start, or split the rest into plugins.", left)
	}
	// A listing that is barely over loses little.
	p.add(action, worthOfBudget*min(float64(total)/float64(budget)/1.5, 1), items, nil)
}
