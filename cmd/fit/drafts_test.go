package fit

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func hasDrafts(p *pool) bool { return len(p.Drafts) > 0 }

// groupOf names the values to fit: those for words, or those that a model adds.
func groupOf(name string) string {
	if *modelDir != "" {
		return name + "Meaning"
	}
	return name
}

// The forms in which a draft is checked.
const (
	asFile     = ""
	asSentence = "sentence: "
	amongFive  = "among five: "
	asItem     = "item: "
)

func draftsGoal(f figures) (goal float64) {
	for form, weight := range map[string]float64{asFile: 0.5, asSentence: 0.2, amongFive: 0.1, asItem: 0.2} {
		// A wrong "reuse" costs more than a right one earns.
		reuse := f[form+"reuse right"]
		earned := (reuse.sum - 5*(reuse.count-reuse.sum)) / max(f[form+"repeat named"].count, 1)
		// A repeat that is told "new" gets written, which costs more than a look at a wrong neighbour.
		goal += weight * (f.mean(form+"repeat named") - f.mean(form+"repeat told new") + 0.7*f.mean(form+"new told new") + 0.2*earned)
	}
	return goal
}

func TestFitDrafts(t *testing.T) {
	fit := task{groupOf("drafts"), measureDrafts(t, *corpus), draftsGoal}
	fit.run(t, readPools(t, *poolDir, hasDrafts), readPools(t, heldOutDir, hasDrafts))
}

func TestOwnPoolDrafts(t *testing.T) {
	p, got := ownPool(t), figures{}
	p.checkDrafts(t, got, asFile, true)
	if got.mean("repeat named") < 1 || got.mean("new told new") < 0.7 || got.mean("reuse right") < 1 {
		t.Error(got)
	}
}

func measureDrafts(t *testing.T, from string) func(*pool, bool) figures {
	small := map[*pool]*pool{}
	return func(p *pool, showMisses bool) figures {
		if small[p] == nil {
			small[p] = p.fiveItems(t, from)
		}
		f := figures{}
		p.checkDrafts(t, f, asFile, showMisses)
		p.checkDrafts(t, f, asSentence, false)
		small[p].checkDrafts(t, f, amongFive, showMisses)
		p.checkItems(f)
		return f
	}
}

// fiveItems is a project of the first items that the drafts repeat, with those drafts and the new ones.
func (p *pool) fiveItems(t *testing.T, from string) *pool {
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
	small.install(t, from)
	return small
}

func (p *pool) checkDrafts(t *testing.T, f figures, form string, showMisses bool) {
	for _, d := range p.Drafts {
		text := fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n%s\n", d.Name, strconv.Quote(d.Description), d.Body)
		if form == asSentence {
			text = d.Description
		}
		check, err := drafts.Check(p.snapshot, drafts.Draft{Text: text})
		testenv.Must(t, err)
		if !p.grade(f, form, check, d.SameJob) && showMisses {
			fmt.Printf("%s: %s%s, which repeats %v: %s\n", p.name, form, d.Name, d.SameJob, check.Summary)
		}
	}
}

// checkItems takes real files for drafts. One repeats those that it conflicts with, and is new if it is in no pair.
func (p *pool) checkItems(f figures) {
	paired, same := map[int]bool{}, map[int][]int{}
	for places, label := range p.labels() {
		for i, place := range places {
			if paired[place] = true; label == "conflict" {
				same[place] = append(same[place], places[1-i])
			}
		}
	}
	for _, item := range p.snapshot.Items {
		if place := p.placeOf[item.ID]; hasPairs(p) && item.Kind.Callable() && (same[place] != nil || !paired[place]) {
			p.grade(f, asItem, drafts.CheckItem(p.snapshot, item), same[place])
		}
	}
}

func (p *pool) grade(f figures, form string, check drafts.Result, sameJob []int) (right bool) {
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
