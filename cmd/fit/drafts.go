package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/skillatlas/skillatlas/internal/drafts"
)

func hasLabelledDrafts(p *labelledPool) bool { return len(p.Drafts) > 0 }

// These constants name the ways in which a draft is submitted for checking. Each is the prefix of its metrics' names.
const (
	asFile     = ""
	asSentence = "sentence: "
	amongFive  = "among five: "
	asItem     = "item: "
)

func scoreDraftMetrics(f metricsByName) (goal float64) {
	for form, weight := range map[string]float64{asFile: 0.5, asSentence: 0.2, amongFive: 0.1, asItem: 0.2} {
		// A wrong "reuse" verdict lowers the score by more than a correct "reuse" verdict raises it.
		reuse := f[form+"reuse right"]
		earned := (reuse.sum - 5*(reuse.count-reuse.sum)) / max(f[form+"repeat named"].count, 1)
		// If a draft duplicates an item but is reported as new, the user writes a duplicate. That is worse than being shown an unrelated
		// item.
		goal += weight * (f.mean(form+"repeat named") - f.mean(form+"repeat told new") + 0.7*f.mean(form+"new told new") + 0.2*earned)
	}
	return goal
}

func measureDrafts(p *labelledPool, params tunableParameters, showMisses bool) (metricsByName, error) {
	f := metricsByName{}
	err := errors.Join(
		p.checkDrafts(f, params, asFile, showMisses), p.checkDrafts(f, params, asSentence, false),
		p.small.checkDrafts(f, params, amongFive, showMisses),
	)
	p.checkItemsAsDrafts(f, params)
	return f, err
}

// fiveItemSubpool returns a small pool for testing drafts: the first five items that some draft duplicates, the drafts that duplicate those
// items, and the drafts that duplicate nothing.
func (p *labelledPool) fiveItemSubpool() *labelledPool {
	small := &labelledPool{name: p.name}
	for _, d := range p.Drafts {
		if len(d.SameJob) > 0 {
			if len(small.Files) == 5 || slices.Contains(small.Files, p.Files[d.SameJob[0]]) {
				continue
			}
			small.Files, d.SameJob = append(small.Files, p.Files[d.SameJob[0]]), []int{len(small.Files)}
		}
		small.Drafts = append(small.Drafts, d)
	}
	return small
}

func (p *labelledPool) checkDrafts(f metricsByName, params tunableParameters, form string, showMisses bool) error {
	s := p.snapshot.WithParameters(params.Parameters)
	for _, d := range p.Drafts {
		text := fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n%s\n", d.Name, strconv.Quote(d.Description), d.Body)
		if form == asSentence {
			text = d.Description
		}
		check, err := drafts.Check(s, drafts.Draft{Text: text})
		if err != nil {
			return err
		}
		if !p.recordDraftVerdict(f, form, check, d.SameJob) && showMisses {
			fmt.Printf("%s: %s%s, which repeats %v: %s\n", p.name, form, d.Name, d.SameJob, check.Summary)
		}
	}
	return nil
}

// checkItemsAsDrafts submits each of the pool's own files as a draft. A file counts as a duplicate of the files that it is labelled as
// conflicting with, and as new if no labelled pair includes the file.
func (p *labelledPool) checkItemsAsDrafts(f metricsByName, params tunableParameters) {
	s := p.snapshot.WithParameters(params.Parameters)
	paired, same := map[int]bool{}, map[int][]int{}
	for places, label := range p.pairLabelsByPosition() {
		for i, place := range places {
			paired[place] = true
			if label == "conflict" {
				same[place] = append(same[place], places[1-i])
			}
		}
	}
	for _, item := range p.snapshot.Items {
		if place := p.placeOf[item.ID]; hasLabelledPairs(p) && item.Kind.Callable() && (same[place] != nil || !paired[place]) {
			p.recordDraftVerdict(f, asItem, drafts.CheckItem(s, item), same[place])
		}
	}
}

func (p *labelledPool) recordDraftVerdict(f metricsByName, form string, check drafts.Result, sameJob []int) (right bool) {
	isNew := check.Verdict == drafts.Write
	named := !isNew && slices.Contains(sameJob, p.placeOf[check.Nearest[0].ID])
	if check.Verdict == drafts.Reuse {
		f.addYesNoSample(form+"reuse right", named)
	}
	if len(sameJob) == 0 {
		f.addYesNoSample(form+"new told new", isNew)
		return isNew
	}
	f.addYesNoSample(form+"repeat named", named)
	f.addYesNoSample(form+"repeat told new", isNew)
	return named
}
