package overlap

import (
	"maps"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// listingInJob is the weight of a word in an item's listing, where a word in its body weighs 1.
const listingInJob = 2

// Jobs is an index of what each skill, agent and command does, for comparing drafts with them. It covers bodies as
// well as listings, because a draft may repeat an item's work under a very different description. Words are
// counted over all repositories, so that scores from different ones can be compared.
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

// NewJobs builds the index. It includes items that do not load, since repairing one may be less work than writing a new one.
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
	// The terms are sorted so that the floating-point sums are the same in every run.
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

// Like returns a similarity from 0 to 1 for each item that shares a word with a draft. It is high if
// the item covers all of the draft and does little else.
func (jobs *Jobs) Like(draft *model.Item, params DraftParameters) map[*model.Item]float64 {
	p := jobs.params.readProfile(draft)
	// The body's weight is capped, so that a long body does not outweigh the draft's name and description.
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

// sharedWords adds up the contributions of shared words to a similarity, and remembers the largest.
type sharedWords struct{ sum, top float32 }

func (s *sharedWords) add(part float32) { s.sum, s.top = s.sum+part, max(s.top, part) }

// total returns the sum less a share of the largest contribution, since one shared word such as "time" does not make two jobs the same.
func (s *sharedWords) total(discount float32) float32 { return s.sum - discount*s.top }

// saturated maps a term's weight to the range from 0 to 1, so that each repetition of a word adds less.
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
