package calls

import "github.com/skillatlas/skillatlas/index/model"

// likelihood is how far a name is taken for a call.
type likelihood uint8

const (
	mention likelihood = iota
	mayCall
	call
)

// decision says whether one occurrence of a name is a call, and why.
type decision struct {
	likelihood
	// known is true if logic decided, and false if wording did.
	known bool
	why   string
}

func (d decision) basis() model.Basis {
	if d.known {
		return model.ByLogic
	}
	return model.ByWording
}

// decide asks logic first, and wording only if logic has no answer.
func decide(found signals) decision {
	if known, ok := byLogic(found); ok {
		return known
	}
	return byWording(found)
}

// reservations are the reasons why an order may not be one for the item to carry out. The first that applies is shown.
var reservations = []struct {
	signal
	why string
}{
	{inDescription, "in the description"}, {inSample, "in a block of code or a template"}, {quoted, "in a quotation"},
	{givenAsExample, "given as an example"}, {pointsAway, "an alternative"}, {offered, "left to the user"},
	{negated, "near a negation"}, {inListedFile, "in a file that is only listed"}, {betweenAgents, "one agent naming another"},
	{underRelated, "among related items"}, {underOffer, "in words for the user"}, {underOnward, "among next steps"},
	{underProhibition, "under a prohibition"}, {narrated, "described, not ordered"}, {cited, "cited, not ordered"},
	{forAnotherJob, "advice for another job"},
}

// byWording takes a plain order for a call, and whatever else might be one for a doubt.
func byWording(found signals) decision {
	order, why := plainOrder(found), ""
	for _, r := range reservations {
		// Next steps and the remedy for a prohibition are often the user's, but only the model can launch something.
		overruled := (r.signal == underOnward || r.signal == underProhibition) && found.has(launched)
		if found.has(r.signal) && !overruled {
			why = r.why
			break
		}
	}
	switch {
	case why == "" && order != "":
		return decision{likelihood: call, why: order}
	case why == "":
		why = "no plain order to start it"
	}
	if mightBeCall(found) {
		return decision{likelihood: mayCall, why: why}
	}
	return decision{likelihood: mention, why: why}
}

// plainOrder says how the text orders that the name be started, or returns "".
func plainOrder(found signals) string {
	// People type slash commands too, so one must be a part of the item's own work.
	ownWork := !found.has(afterSlash) || found.any(inStep, inShortText) && !found.any(inBrackets, ownAction)
	named := found.any(besideKind, toAgent) || !found.any(bareWord, everydayWord)
	switch {
	case found.has(launched):
		return "an order to start it"
	case found.has(inListToLoad):
		return "listed under an order to load it"
	case found.has(inFence) && found.any(used, handedWork) && !found.has(toAgent): // often a message to print
		return ""
	case found.has(used) && ownWork && (named || found.any(inStep, inShortText)):
		return "an order to use it"
	case found.has(handedWork) && found.has(afterSlash):
		return ""
	case found.has(handedWork) && (found.any(besideKind, toAgent) || named && found.any(inStep, inShortText)):
		return "an order that gives it work"
	case found.has(everydayWord) && !found.has(toAgent):
		return ""
	case found.has(isField) && found.any(inStep, underOrder, inRouting) && !found.has(afterSlash):
		return "named as the one that does a step"
	case found.has(underOrder) && (found.has(toAgent) || found.has(inStep) || found.has(inRouting)):
		return "listed under an order"
	case found.has(inRouting) && found.has(toAgent):
		return "in a routing list"
	}
	return ""
}

// mightBeCall is generous: a doubt costs the reader little, and a call that is not shown misleads.
func mightBeCall(found signals) bool {
	ordered := found.any(launched, used, handedWork) && !found.has(narrated)
	switch {
	case found.has(callSyntax):
		return true
	case found.has(inDescription):
		return found.has(ownAction)
	case found.any(inSample, givenAsExample, pointsAway, underRelated, inListedFile):
		handsOff := found.has(betweenAgents) && found.has(handedWork)
		return ordered && (found.has(launched) || found.has(toAgent) && found.has(inStep) || handsOff) || found.any(underOrder, inRouting)
	case found.has(quoted):
		return found.has(launched) || found.has(inNumberedItem) && !found.any(offered, underOffer)
	case ordered && !found.has(offered), found.any(launched, underOrder, inRouting, isField):
		return true
	case found.any(offered, underOnward, underProhibition), found.has(referredTo) && found.has(afterSlash):
		return false
	}
	described := found.any(referredTo, narrated, isSubject, inStatement, underOffer)
	return !described || found.any(inStep, toAgent, besideKind, withCondition, inShortText)
}
