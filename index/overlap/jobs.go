package overlap

import (
	"maps"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// listingInJob is what a word of an item's listing counts for, against 1 for a word of its body.
const listingInJob = 2

// Jobs holds what each skill, agent and command does, by its listing and its
// body together. A rival is told by its listing, but a draft may repeat a job
// under quite another one. Words are counted over all repositories, so that their scores compare.
type Jobs struct {
	params *Parameters
	words  documentFrequency
	// all has one job for each distinct text.
	all      []*job
	postings map[term][]jobPosting
}

type job struct {
	items []*model.Item
	// length is that of its TF-IDF vector.
	length float32
}

type jobPosting struct {
	job    int32
	weight float32
}

// NewJobs reads the items that do not load too, since mending one may be less work than writing.
func NewJobs(a *Analysis) *Jobs {
	a.prepare()
	jobs, known := &Jobs{params: a.params, postings: map[term][]jobPosting{}}, map[*profile]*job{}
	for _, r := range a.repos {
		for _, e := range r.entries {
			if !e.item.Kind.Callable() {
				continue
			}
			if known[e.profile] == nil {
				known[e.profile] = jobs.add(e.profile)
			}
			known[e.profile].items = append(known[e.profile].items, e.item)
		}
	}
	// In the order of the terms, so that sums round alike in every run.
	for _, t := range slices.Sorted(maps.Keys(jobs.postings)) {
		factor := jobs.words.factor(jobs.words.counts[t])
		for _, p := range jobs.postings[t] {
			jobs.all[p.job].length += p.weight * p.weight * factor * factor
		}
	}
	for _, j := range jobs.all {
		j.length = float32(math.Sqrt(float64(j.length)))
	}
	return jobs
}

func (jobs *Jobs) add(p *profile) *job {
	whole := p.body.plus(p.listing.times(listingInJob))
	jobs.words.add(whole)
	for _, w := range whole {
		jobs.postings[w.term] = append(jobs.postings[w.term], jobPosting{int32(len(jobs.all)), w.weight})
	}
	jobs.all = append(jobs.all, &job{})
	return jobs.all[len(jobs.all)-1]
}

// Like rates from 0 to 1 each item that shares a word with a draft. It is high
// where the item covers the draft, and the draft is the item's main job.
func (jobs *Jobs) Like(draft *model.Item, params DraftParameters) map[*model.Item]float64 {
	p := jobs.params.readProfile(draft)
	// A long body would drown what the draft says of itself.
	body := p.body.times(min(1, float32(params.MaxBodyWeight)*p.listing.sum()/max(p.body.sum(), 1)))
	asked := jobs.words.weigh(body.plus(p.listing))
	sums := make([]struct{ covered, cosine sharedWords }, len(jobs.all))
	for _, w := range asked {
		factor := jobs.words.factor(jobs.words.counts[w.term])
		for _, p := range jobs.postings[w.term] {
			sums[p.job].covered.add(w.weight * saturated(p.weight))
			sums[p.job].cosine.add(w.weight * p.weight * factor)
		}
	}
	like, total, discount := map[*model.Item]float64{}, asked.sum(), float32(params.TopWordDiscount)
	for i, j := range jobs.all {
		if sum := sums[i]; sum.covered.sum > 0 {
			for _, item := range j.items {
				like[item] = math.Sqrt(float64(sum.covered.total(discount) / total * sum.cosine.total(discount) / j.length))
			}
		}
	}
	return like
}

// sharedWords adds up what the words of two texts give to a measure of likeness.
type sharedWords struct{ sum, top float32 }

func (s *sharedWords) add(part float32) { s.sum, s.top = s.sum+part, max(s.top, part) }

// total discounts the word that gives most, since one word, such as "time", does not make a job the same.
func (s *sharedWords) total(discount float32) float32 { return s.sum - discount*s.top }

// saturated is how far a word of some weight covers that word of another text.
func saturated(weight float32) float32 { return weight / (weight + 1) }

func (v vector) times(factor float32) vector {
	scaled := make(vector, len(v))
	for i, w := range v {
		scaled[i] = weighted{w.term, w.weight * factor}
	}
	return scaled
}

func (v vector) sum() (total float32) {
	for _, w := range v {
		total += w.weight
	}
	return total
}
