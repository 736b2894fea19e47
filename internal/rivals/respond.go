package rivals

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/search"
	"github.com/skillatlas/skillatlas/index/text"
)

// Responders estimates which items of a context would answer a request.
type Responders struct {
	Context    *model.Context `json:"context,omitempty"`
	Candidates []Candidate    `json:"candidates"`
	// Apart holds the items that match but cannot start by themselves.
	Apart []Candidate `json:"apart"`
	// Nobody is true if a request was given and no item matches it. Claude would then answer by itself.
	Nobody bool `json:"nobody"`
	// Note remarks on a near tie.
	Note string `json:"note,omitempty"`
}

// Candidate is an item that matches a request.
type Candidate struct {
	model.Ref
	Score float64 `json:"score"`
	// Text is its listing, with the request's words marked.
	Text model.Marked `json:"text"`
	// Reason says why it cannot start by itself, if so.
	Reason string `json:"reason,omitempty"`
	// ByMeaning says that it was found by meaning alone.
	ByMeaning bool `json:"byMeaning,omitempty"`
}

const (
	candidatesShown = 8
	// nearTie is the share of the best score from which a second candidate is as likely.
	nearTie = 0.85
	// farBehind is the share of the best score below which a match is noise.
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
	asked := askedStems(request, lexicon)
	params := s.Parameters().Requests
	matches := responses(params, request, items, s.Analysis().Respond(request, lexicon, items, params), finder.Meaning)
	for _, match := range matches {
		member := members[match.item.ID]
		// Items that Claude cannot choose are listed separately, so that they do not push out those that it can.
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
	answer.Nobody, answer.Note = len(answer.Candidates) == 0, tieNote(s, answer.Candidates)
	return answer, nil
}

// askedStems holds the stems to mark: the request's, with its abbreviations in both forms.
func askedStems(request string, lexicon text.Lexicon) map[string]bool {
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

func tieNote(s *index.Snapshot, candidates []Candidate) string {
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
