package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/skillatlas/skillatlas/internal/drafts"
)

func hasDrafts(p *pool) bool { return len(p.Drafts) > 0 }

// The forms in which a draft is checked.
const (
	asFile     = ""
	asSentence = "sentence: "
	amongFive  = "among five: "
	asItem     = "item: "
)

func draftsGoal(f metrics) (goal float64) {
	for form, weight := range map[string]float64{asFile: 0.5, asSentence: 0.2, amongFive: 0.1, asItem: 0.2} {
		// A wrong "reuse" costs more than a right one earns.
		reuse := f[form+"reuse right"]
		earned := (reuse.sum - 5*(reuse.count-reuse.sum)) / max(f[form+"repeat named"].count, 1)
		// A repeat that is told "new" gets written, which costs more than a look at a wrong neighbour.
		goal += weight * (f.mean(form+"repeat named") - f.mean(form+"repeat told new") + 0.7*f.mean(form+"new told new") + 0.2*earned)
	}
	return goal
}

func measureDrafts(p *pool, params parameters, showMisses bool) (metrics, error) {
	f := metrics{}
	err := errors.Join(
		p.checkDrafts(f, params, asFile, showMisses), p.checkDrafts(f, params, asSentence, false),
		p.small.checkDrafts(f, params, amongFive, showMisses),
	)
	p.checkItems(f, params)
	return f, err
}

// fiveItems returns a pool of the first five items that some draft repeats, with those drafts and the drafts that are new.
func (p *pool) fiveItems() *pool {
	small := &pool{name: p.name}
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

func (p *pool) checkDrafts(f metrics, params parameters, form string, showMisses bool) error {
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
		if !p.grade(f, form, check, d.SameJob) && showMisses {
			fmt.Printf("%s: %s%s, which repeats %v: %s\n", p.name, form, d.Name, d.SameJob, check.Summary)
		}
	}
	return nil
}

// checkItems checks the pool's own files as drafts. A file repeats those that it conflicts with, and is new if it is in no pair.
func (p *pool) checkItems(f metrics, params parameters) {
	s := p.snapshot.WithParameters(params.Parameters)
	paired, same := map[int]bool{}, map[int][]int{}
	for places, label := range p.labels() {
		for i, place := range places {
			paired[place] = true
			if label == "conflict" {
				same[place] = append(same[place], places[1-i])
			}
		}
	}
	for _, item := range p.snapshot.Items {
		if place := p.placeOf[item.ID]; hasPairs(p) && item.Kind.Callable() && (same[place] != nil || !paired[place]) {
			p.grade(f, asItem, drafts.CheckItem(s, item), same[place])
		}
	}
}

func (p *pool) grade(f metrics, form string, check drafts.Result, sameJob []int) (right bool) {
	isNew := check.Verdict == drafts.Write
	named := !isNew && slices.Contains(sameJob, p.placeOf[check.Nearest[0].ID])
	if check.Verdict == drafts.Reuse {
		f.count(form+"reuse right", named)
	}
	if len(sameJob) == 0 {
		f.count(form+"new told new", isNew)
		return isNew
	}
	f.count(form+"repeat named", named)
	f.count(form+"repeat told new", isNew)
	return named
}
