package triggers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/search"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/triggers"
)

// RespondQuery asks which items Claude would consider for a request.
type RespondQuery struct {
	Request string `param:"q" doc:"The request."`
	Context string `param:"context" doc:"A context's id. The default is the top folder with the most items."`
}

// Answer checks the query and ranks the items of the context.
func (q RespondQuery) Answer(_ context.Context, s *index.Snapshot) (Responders, error) {
	return Respond(s, q.Request, q.Context)
}

// Responders lists the items that Claude would probably consider for a user's request.
type Responders struct {
	Context    *model.Context `json:"context,omitempty"`
	Candidates []Candidate    `json:"candidates"`
	// Apart holds the items that match the request but that Claude cannot start on its own.
	Apart []Candidate `json:"apart"`
	// Nobody is true if a request was given and no item matches it. Claude would then answer by itself.
	Nobody bool `json:"nobody"`
	// Note is a sentence for the reader that is set if the top candidates have almost the same score.
	Note string `json:"note,omitempty"`
	// Test is the entry that keeps the request as a test, which expects the likeliest candidate.
	Test string `json:"test,omitempty"`
}

// Candidate is an item that matches a request.
type Candidate struct {
	model.Ref
	Score float64 `json:"score"`
	// Text is the item's description, in which the words of the request are highlighted.
	Text model.Marked `json:"text"`
	// Reason says why Claude cannot start the item on its own. It is empty if Claude can.
	Reason string `json:"reason,omitempty"`
	// ByMeaning is true if the item was found only by embedding similarity, and not by shared words.
	ByMeaning bool `json:"byMeaning,omitempty"`
}

const (
	candidatesShown = 8
	// nearTie is the fraction of the best score at or above which another item counts as tied with the best item.
	nearTie = 0.85
	// farBehind is the fraction of the best score below which an item is not listed as a match.
	farBehind = 0.5
)

// Respond estimates which items of a context Claude would consider for a
// request, from their listing text alone. contextID may be empty.
func Respond(s *index.Snapshot, request, contextID string) (Responders, error) {
	finder := s.Finder()
	answer := Responders{Candidates: []Candidate{}, Apart: []Candidate{}}
	if _, err := search.Parse(request, nil); err != nil {
		return answer, question.Invalid("%v", err)
	}
	var err error
	blank := strings.TrimSpace(request) == ""
	if answer.Context, err = s.ContextByID(contextID); answer.Context == nil || blank {
		answer.Nobody = !blank
		return answer, err
	}
	var items []*model.Item
	members := map[string]*model.Member{}
	for member := range answer.Context.All() {
		if member.Item.Kind.Callable() {
			items, members[member.Item.ID] = append(items, member.Item), member
		}
	}
	lexicon := text.NewLexicon(s.Abbreviations())
	asked := requestStemsToHighlight(request, lexicon)
	params := s.Parameters().Requests
	matches := rankItemsForRequest(params, request, items, s.Analysis().Respond(request, lexicon, items, params), finder.Meaning)
	for _, match := range matches {
		member := members[match.item.ID]
		// Items that Claude cannot choose go into a separate list, so that they do not displace the items that Claude can choose.
		list, best := &answer.Candidates, match.score
		if !member.Choosable() {
			list, best = &answer.Apart, matches[0].score
		} else if len(*list) > 0 {
			best = (*list)[0].Score
		}
		if len(*list) == candidatesShown || match.score < best*farBehind {
			continue
		}
		candidate := Candidate{
			Ref: index.MemberRef(member), Score: match.score, Reason: index.CannotStart(member), ByMeaning: match.byMeaning,
			Text: text.Mark(member.Item.Listing(), func(token text.Token) bool { return asked[token.Stem] }),
		}
		*list = append(*list, candidate)
	}
	answer.Nobody, answer.Note = len(answer.Candidates) == 0, describeNearTie(s, answer.Candidates)
	answer.Test = entryFor(request, answer)
	return answer, nil
}

func entryFor(request string, found Responders) string {
	test := triggers.Test{Request: request, Nobody: found.Nobody}
	if !found.Nobody {
		test.Expect = []string{found.Candidates[0].Name}
	}
	if found.Context.Type == model.ProjectContext && found.Context.Dir != "." {
		test.Folder = found.Context.Dir
	}
	return triggers.Entry(test)
}

// requestStemsToHighlight returns the word stems to highlight in descriptions: the stems of the request's words, with each abbreviation in
// both its short and its long form.
func requestStemsToHighlight(request string, lexicon text.Lexicon) map[string]bool {
	asked := map[string]bool{}
	for token := range text.Tokens(request) {
		asked[token.Stem] = asked[token.Stem] || !token.Stop
	}
	for other := range lexicon.OtherForms(text.Words(request)) {
		for _, stem := range other.Stems {
			asked[stem] = true
		}
	}
	return asked
}

func describeNearTie(s *index.Snapshot, candidates []Candidate) string {
	behind := func(c Candidate) bool { return c.Score < candidates[0].Score*nearTie }
	tied := slices.DeleteFunc(slices.Clone(candidates), behind)
	if len(tied) < 2 {
		return ""
	}
	var inline, agent string
	for _, candidate := range tied {
		if candidate.Kind == model.Agent {
			agent = cmp.Or(agent, candidate.Name)
		} else if !s.Item(candidate.ID).Fields.Fork {
			inline = cmp.Or(inline, candidate.Name)
		}
	}
	if inline != "" && agent != "" {
		return fmt.Sprintf("A near tie. %s runs inline, so it is lighter than the agent %s, which starts a context of its own. "+
			"Claude may still pick either.", inline, agent)
	}
	return fmt.Sprintf("A near tie: Claude may pick %s or %s.", tied[0].Name, tied[1].Name)
}
