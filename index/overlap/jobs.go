package overlap

import (
	"maps"
	"math"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// listingInJob is the weight of a word in an item's description, relative to a weight of 1 for a word in the item's body.
const listingInJob = 2

// Jobs is an index of what each skill, agent and command does, for comparing drafts with them. It covers bodies as
// well as listings, because a draft may repeat an item's work under a very different description. Words are
// counted over all repositories, so that scores from different ones can be compared.
type Jobs struct {
	params *Parameters
	words  documentFrequency
	// all has one element for each distinct item text, so identical copies share an element.
	all      []*indexedItemText
	postings map[stemHash][]itemTextPosting
}

type indexedItemText struct {
	items []*model.Item
	// length is the Euclidean length of this text's TF-IDF vector.
	length float32
}

type itemTextPosting struct {
	job    int32
	weight float32
}

// NewJobs builds the index. It includes items that do not load, since repairing one may be less work than writing a new one.
func NewJobs(a *Analysis) *Jobs {
	a.prepare()
	jobs, known := &Jobs{params: a.params, postings: map[stemHash][]itemTextPosting{}}, map[*textProfile]*indexedItemText{}
	for _, r := range a.repos {
		for _, e := range r.entries {
			if !e.item.Kind.Callable() {
				continue
			}
			if known[e.textProfile] == nil {
				known[e.textProfile] = jobs.indexProfile(e.textProfile)
			}
			known[e.textProfile].items = append(known[e.textProfile].items, e.item)
		}
	}
	// The terms are sorted so that the floating-point sums are the same in every run.
	for _, t := range slices.Sorted(maps.Keys(jobs.postings)) {
		factor := jobs.words.sqrtIDF(jobs.words.counts[t])
		for _, p := range jobs.postings[t] {
			jobs.all[p.job].length += p.weight * p.weight * factor * factor
		}
	}
	for _, j := range jobs.all {
		j.length = float32(math.Sqrt(float64(j.length)))
	}
	return jobs
}

func (jobs *Jobs) indexProfile(p *textProfile) *indexedItemText {
	whole := p.body.plus(p.listing.scaledBy(listingInJob))
	jobs.words.countDocument(whole)
	for _, w := range whole {
		jobs.postings[w.term] = append(jobs.postings[w.term], itemTextPosting{int32(len(jobs.all)), w.weight})
	}
	jobs.all = append(jobs.all, &indexedItemText{})
	return jobs.all[len(jobs.all)-1]
}

// Like returns a similarity from 0 to 1 for each item that shares a word with a draft of a new item. The similarity is
// high if the item covers everything in the draft and little else.
func (jobs *Jobs) Like(draft *model.Item, params DraftParameters) map[*model.Item]float64 {
	p := jobs.params.buildTextProfile(draft)
	// The body's weight is capped, so that a long body does not outweigh the draft's name and description.
	body := p.body.scaledBy(min(1, float32(params.MaxBodyWeight)*p.listing.totalWeight()/max(p.body.totalWeight(), 1)))
	asked := jobs.words.toUnitTFIDF(body.plus(p.listing))
	sums := make([]struct{ covered, cosine sharedWordScore }, len(jobs.all))
	for _, w := range asked {
		factor := jobs.words.sqrtIDF(jobs.words.counts[w.term])
		for _, p := range jobs.postings[w.term] {
			sums[p.job].covered.add(w.weight * saturateTermWeight(p.weight))
			sums[p.job].cosine.add(w.weight * p.weight * factor)
		}
	}
	like, total, discount := map[*model.Item]float64{}, asked.totalWeight(), float32(params.TopWordDiscount)
	for i, j := range jobs.all {
		if sum := sums[i]; sum.covered.sum > 0 {
			for _, item := range j.items {
				like[item] = math.Sqrt(float64(sum.covered.discountedTotal(discount) / total * sum.cosine.discountedTotal(discount) / j.length))
			}
		}
	}
	return like
}

// sharedWordScore adds up the contributions of shared words to a similarity, and remembers the largest.
type sharedWordScore struct{ sum, top float32 }

func (s *sharedWordScore) add(part float32) { s.sum, s.top = s.sum+part, max(s.top, part) }

// discountedTotal returns the sum less a share of the largest contribution, since one shared word such as "time" does
// not make two jobs the same.
func (s *sharedWordScore) discountedTotal(discount float32) float32 { return s.sum - discount*s.top }

// saturateTermWeight maps a term's weight to the range from 0 to 1, so that each repetition of a word adds less.
func saturateTermWeight(weight float32) float32 { return weight / (weight + 1) }

func (v termVector) scaledBy(factor float32) termVector {
	scaled := make(termVector, len(v))
	for i, w := range v {
		scaled[i] = weightedTerm{w.term, w.weight * factor}
	}
	return scaled
}

func (v termVector) totalWeight() (total float32) {
	for _, w := range v {
		total += w.weight
	}
	return total
}
