package lint

import (
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/model"
)

// agentListingTokens is the total size of all agents' descriptions, in tokens, above which Claude Code shows a warning.
const agentListingTokens = 15_000

var wordySkill = skill("description: Write release notes from the commits since the last tag, grouped by type, with a link to each " +
	"pull request.")

var listingRules = []rule{{
	id: "cut-description", severity: model.Warning, title: "A description is too long for the listing",
	explanation: "The model sees the first 1,536 characters of ´description´ and ´when_to_use´ together, or as many as " +
		"´skillListingMaxDescChars´ sets. Triggers after that point do nothing. Shorten the text, with the main use first.",
	failing: settings(`{"skillListingMaxDescChars": 60}`) + wordySkill,
	passing: settings(`{"skillListingMaxDescChars": 60}`) + skill(describes),
	check:   reportTruncatedDescriptions,
}, {
	id: "vague-description", severity: model.Note, title: "A description does not say when to choose the item",
	explanation: "Claude chooses by the description alone. One that repeats the name, or has only words such as \"helps\" and \"stuff\", " +
		"matches no request. Say what it does and when to use it, or set ´disable-model-invocation´ if only people start it.",
	failing: skill("description: Helps with stuff."),
	passing: skill("description: Helps with release notes."),
	checkItem: func(c *pass, item *model.Item) {
		if _, stated := item.Key("description"); stated && item.Choosable() && hasVagueDescription(item) {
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
	check:   reportListingsOverBudget,
}}

func reportTruncatedDescriptions(c *pass) {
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

// listingSize holds the total size of one of the two lists of descriptions that Claude Code shows the model: the list of agents, or the
// list of skills and commands.
type listingSize struct {
	entries, tokens, ownTokens int
	// longest is the item with the longest description, not counting the items inherited from parent folders.
	longest       *model.Item
	longestTokens int
}

func (l *listingSize) addEntry(member *model.Member, tokens int, own bool) {
	l.entries, l.tokens = l.entries+1, l.tokens+tokens
	if !own {
		return
	}
	l.ownTokens += tokens
	if tokens > l.longestTokens {
		l.longest, l.longestTokens = member.Item, tokens
	}
}

// exceedsBudget reports whether the list of descriptions is over its token budget. It returns false for a subproject whose parent project
// is already over budget, since the finding is then reported for the parent.
func (l *listingSize) exceedsBudget(budget int, context *model.Context) bool {
	return l.longest != nil && l.tokens > budget && (context.Dir == "." || l.tokens-l.ownTokens <= budget || l.ownTokens > budget)
}

func reportListingsOverBudget(c *pass) {
	for _, context := range c.Contexts {
		if context.Type == model.CollectionContext {
			continue
		}
		budget := context.Budget(model.DefaultContextWindow)
		skills, agents := measureListing(c, context, false, budget), measureListing(c, context, true, agentListingTokens)
		where := "in a session that starts in " + context.Dir
		if context.Type == model.PluginContext {
			where = "with the plugin " + context.Name
		} else if context.Dir == "." {
			where = "in a session that starts at the top"
		}
		if skills.exceedsBudget(budget, context) {
			c.reportAbout("skills in "+context.Dir, skills.longest, skills.longest.KeyLine("description"),
				"The %d skills and commands listed %s take about %d tokens, against a budget of %d. This is the longest entry.",
				skills.entries, where, skills.tokens, budget)
		}
		if agents.exceedsBudget(agentListingTokens, context) {
			c.reportAbout("agents in "+context.Dir, agents.longest, agents.longest.KeyLine("description"),
				"The %d agents listed %s take about %d tokens, and Claude Code warns above %d. This is the longest entry.",
				agents.entries, where, agents.tokens, agentListingTokens)
		}
	}
}

// measureListing adds up the tokens in the list of agent descriptions, or in the list of skill and command descriptions. In a subproject it
// stops as soon as the result is clear, to avoid adding up every inherited item.
func measureListing(c *pass, context *model.Context, ofAgents bool, budget int) (l listingSize) {
	visited := 0
	for member := range context.All() {
		inherited := visited >= len(context.Members) && context.Dir != "."
		visited++
		if inherited && (l.longest == nil || l.tokens-l.ownTokens > budget && l.ownTokens <= budget) {
			break
		}
		if shown, _, listed := context.Entry(member); listed && (member.Item.Kind == model.Agent) == ofAgents {
			own := member.Item.Repo == c.Repo && (member.Context == context.ID || context.Dir == ".")
			l.addEntry(member, model.EntryTokens(member.Name, shown), own)
		}
	}
	return l
}
