package edit

import (
	"context"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/health"
)

// OfferQuery asks for one patch to show: that of a choice if one is named, and else that of the findings.
type OfferQuery struct {
	Query
	Choice
}

// Offer is a proved patch with the command that applies it, or the reasons why there is none.
type Offer struct {
	Repo  string `json:"repo"`
	Title string `json:"title"`
	// Cautions must be shown before the patch. Objections say why a choice gets no patch.
	Cautions   []Remark `json:"cautions"`
	Objections []Remark `json:"objections"`
	// Fixes and Unfixed are empty for a choice.
	Fixes   []Fix     `json:"fixes"`
	Unfixed []Unfixed `json:"unfixed"`
	// Left is set for a merge.
	Left *Leftovers `json:"left,omitempty"`
	// Command applies the patch, when run in the repository's folder. It is empty if there is no patch.
	Command string `json:"command"`
	// Diff is for git apply. Partial is true if it leaves out changes that would show a secret, which only the command makes.
	Diff    string `json:"diff"`
	Partial bool   `json:"partial"`
	// Patch is nil if there is nothing to apply.
	Patch *patch.Patch `json:"-"`

	flags []string
}

// Answer checks the query, and makes and proves the patch.
func (q OfferQuery) Answer(ctx context.Context, s *index.Snapshot) (Offer, error) {
	if err := s.CheckRepo(q.Repo); err != nil {
		return Offer{}, err
	}
	if _, err := health.RuleByID(q.Rule); q.Rule != "" && err != nil {
		return Offer{}, err
	}
	if q.Choice == (Choice{}) {
		return q.offerFixes(ctx, s)
	}
	if q.Rule != "" || q.Finding != "" {
		return Offer{}, question.Invalid("ask either for a choice, or for the fixes of a rule or a finding")
	}
	choice, err := q.Choice.check(ctx, s, q.Repo)
	if err != nil {
		return Offer{}, err
	}
	return choice.offer(ctx, s)
}

func (q Query) offerFixes(ctx context.Context, s *index.Snapshot) (Offer, error) {
	answer, err := q.Answer(ctx, s)
	offer := newOffer(answer.Repo, "The fixes of "+answer.Repo, nil)
	if q.Rule != "" {
		offer.Title, offer.flags = "The fixes for "+q.Rule, []string{"--rule", q.Rule}
	}
	if q.Finding != "" {
		offer.Title, offer.flags = "The fix for one finding", []string{"--finding", q.Finding}
	}
	offer.Cautions, offer.Fixes, offer.Unfixed = answer.Cautions, answer.Fixes, answer.Unfixed
	if !answer.Patch.Empty() {
		offer.setPatch(answer.Patch)
		offer.Diff = answer.Diff
	}
	return offer, err
}

func newOffer(repo, title string, flags []string) Offer {
	return Offer{Repo: repo, Title: title, flags: flags, Cautions: []Remark{}, Objections: []Remark{}, Fixes: []Fix{}, Unfixed: []Unfixed{}}
}

func (o *Offer) setPatch(p *patch.Patch) {
	words := []string{"skillatlas fix --write"}
	for _, word := range o.flags {
		quoted, _ := syntax.Quote(display.Printable(word), syntax.LangBash) // It fails only on a NUL, which Printable spells out.
		words = append(words, quoted)
	}
	diff, err := p.Diff()
	o.Patch, o.Command, o.Diff, o.Partial = p, strings.Join(words, " "), diff, err != nil
}

// LeftRemarks lists what may still name the item that a merge deletes. It leaves out plain words and other things' names.
func (o Offer) LeftRemarks() (left []Remark) {
	if o.Left == nil {
		return nil
	}
	for _, line := range o.Left.Elsewhere {
		left = append(left, Remark{line.Repo, line.Path, line.Line, "It must change in " + line.Repo + "."})
	}
	for _, line := range o.Left.Left {
		if line.Why != PlainWord && line.Why != OtherName {
			left = append(left, Remark{line.Repo, line.Path, line.Line.Line, line.Why.Title() + "."})
		}
	}
	for _, unread := range o.Left.Unsearched {
		left = append(left, Remark{Repo: unread.Repo, Path: unread.Path, Message: "A file could not be searched."})
	}
	return left
}
