package lint

import (
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/model"
)

// agentListingTokens is where Claude Code warns about agents' descriptions.
const agentListingTokens = 15_000

var wordySkill = skill("description: Write release notes from the commits since the last tag, grouped by type, with a link to each " +
	"pull request.")

var listingRules = []rule{{
	id: "cut-description", severity: model.Warning, title: "A description is too long for the listing",
	explanation: "The model sees the first 1,536 characters of ´description´ and ´when_to_use´ together, or as many as " +
		"´skillListingMaxDescChars´ sets. Triggers after that point do nothing. Shorten the text, with the main use first.",
	failing: settings(`{"skillListingMaxDescChars": 60}`) + wordySkill,
	passing: settings(`{"skillListingMaxDescChars": 60}`) + skill(describes),
	check:   cutDescriptions,
}, {
	id: "vague-description", severity: model.Note, title: "A description does not say when to choose the item",
	explanation: "Claude chooses by the description alone. One that repeats the name, or has only words such as \"helps\" and \"stuff\", " +
		"matches no request. Say what it does and when to use it, or set ´disable-model-invocation´ if only people start it.",
	failing: skill("description: Helps with stuff."),
	passing: skill("description: Helps with release notes."),
	checkItem: func(c *pass, item *model.Item) {
		if _, stated := item.Key("description"); stated && item.Choosable() && isVague(item) {
			c.report(item, item.KeyLine("description"), "The description %q does not tell the model when to choose it.",
				model.Shorten(item.Trigger(), 80))
		}
	},
}, {
	id: "listing-over-budget", severity: model.Note, title: "Too many descriptions load together",
	explanation: "The listing of skills and commands may take 1% of the context window, or what ´skillListingBudgetFraction´ sets. " +
		"Past that, the least used lose their descriptions and are seldom picked. Agents cause a warning at start above 15,000 tokens. " +
		"The figures are estimates for a window of 200,000 tokens. Shorten descriptions, or set ´disable-model-invocation´ on what only " +
		"people start. The note stands on the longest entry.",
	failing: settings(`{"skillListingBudgetFraction": 0.0001}`) + wordySkill,
	passing: settings(`{"skillListingBudgetFraction": 0.0001}`) + skill(describes),
	check:   listingsOverBudget,
}}

func cutDescriptions(c *pass) {
	limits := map[string]int{}
	for _, context := range c.Contexts {
		limits[context.ID] = context.ListingChars
	}
	for _, item := range c.Items {
		if item.Kind == model.Agent || !isChecked(item) || !item.Choosable() {
			continue
		}
		text, limit := item.Trigger(), limits[item.Placements[0].Context]
		if length := utf8.RuneCountInString(text); length > limit {
			lost := []rune(text)[limit:]
			c.report(item, item.KeyLine("description"), "The model sees %d of its %d characters, and nothing from %q on.",
				limit, length, strings.TrimSpace(string(lost[:min(len(lost), 40)])))
		}
	}
}

// listing adds up one of the two lists that the model is shown.
type listing struct {
	entries, tokens, ownTokens int
	// longest is the longest of the context's own entries.
	longest       *model.Item
	longestTokens int
}

func (l *listing) add(member *model.Member, tokens int, own bool) {
	l.entries, l.tokens = l.entries+1, l.tokens+tokens
	if !own {
		return
	}
	l.ownTokens += tokens
	if tokens > l.longestTokens {
		l.longest, l.longestTokens = member.Item, tokens
	}
}

// exceeds reports whether the listing is over budget. It is false for a package whose parent is over budget without it,
// since the parent gets the note.
func (l *listing) exceeds(budget int, context *model.Context) bool {
	return l.longest != nil && l.tokens > budget && (context.Dir == "." || l.tokens-l.ownTokens <= budget || l.ownTokens > budget)
}

func listingsOverBudget(c *pass) {
	for _, context := range c.Contexts {
		if context.Type == model.CollectionContext {
			continue
		}
		budget := context.Budget(model.DefaultContextWindow)
		skills, agents := addUp(c, context, false, budget), addUp(c, context, true, agentListingTokens)
		where := "in a session that starts in " + context.Dir
		if context.Type == model.PluginContext {
			where = "with the plugin " + context.Name
		} else if context.Dir == "." {
			where = "in a session that starts at the top"
		}
		if skills.exceeds(budget, context) {
			c.reportAbout("skills in "+context.Dir, skills.longest, skills.longest.KeyLine("description"),
				"The %d skills and commands listed %s take about %d tokens, against a budget of %d. This is the longest entry.",
				skills.entries, where, skills.tokens, budget)
		}
		if agents.exceeds(agentListingTokens, context) {
			c.reportAbout("agents in "+context.Dir, agents.longest, agents.longest.KeyLine("description"),
				"The %d agents listed %s take about %d tokens, and Claude Code warns above %d. This is the longest entry.",
				agents.entries, where, agents.tokens, agentListingTokens)
		}
	}
}

// addUp measures the listing of agents, or that of skills and commands. In a package it stops once the answer is clear, to
// avoid adding up all that the package inherits.
func addUp(c *pass, context *model.Context, ofAgents bool, budget int) (l listing) {
	visited := 0
	for member := range context.All() {
		inherited := visited >= len(context.Members) && context.Dir != "."
		visited++
		if inherited && (l.longest == nil || l.tokens-l.ownTokens > budget && l.ownTokens <= budget) {
			break
		}
		if shown, _, listed := context.Entry(member); listed && (member.Item.Kind == model.Agent) == ofAgents {
			own := member.Item.Repo == c.Repo && (member.Context == context.ID || context.Dir == ".")
			l.add(member, model.EntryTokens(member.Name, shown), own)
		}
	}
	return l
}
