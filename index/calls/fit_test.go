package calls_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/calls"
)

var (
	corpus = flag.String("corpus", "", "a folder with the repositories of testdata/sources.tsv")
	update = flag.Bool("update", false, "write weights.txt")
	misses = flag.Bool("misses", false, "print each wrong verdict on a repository that was left out")
	ablate = flag.Bool("ablate", false, "print the figures without each signal in turn")
)

// TestFit fits the weights, and reports how they do on each repository when it is left out.
func TestFit(t *testing.T) {
	if *corpus == "" {
		t.Skip("it needs -corpus")
	}
	repos, own := readLabels(t, "calls.jsonl"), ownWordings()
	const noSignal = -1
	total := crossValidate(repos, own, noSignal, true)
	fmt.Println("each repository left out:", total)
	if total.f1() < 0.8 {
		t.Errorf("F1 has fallen to %.3f", total.f1())
	}
	for signal := 1; *ablate && signal < len(calls.Weights{}); signal++ {
		without := crossValidate(repos, own, signal, false)
		fmt.Printf("loss %+6.1f, F1 %+.3f without %s\n", without.loss-total.loss, without.f1()-total.f1(), calls.Meaning(signal))
	}
	weights := fit(append(repos, own), noSignal)
	var unseen tally
	for _, repo := range readLabels(t, "unseen.jsonl") {
		unseen = unseen.plus(repo.measure(weights, false))
	}
	fmt.Println("the repositories never fitted on:", unseen)
	if *update {
		if err := os.WriteFile("weights.txt", []byte(weights.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func crossValidate(repos []*labelledRepo, own *labelledRepo, without int, show bool) (total tally) {
	for i, repo := range repos {
		weights := fit(slices.Concat(repos[:i], repos[i+1:], []*labelledRepo{own}), without)
		counts := repo.measure(weights, show && *misses)
		for _, b := range repo.bags {
			counts.loss += b.addGradient(weights, new(calls.Weights))
		}
		total = total.plus(counts)
		if show {
			fmt.Println(repo.name, counts)
		}
	}
	return total
}

// bag holds the sightings of one target in one item. It is a call if any of them is.
type bag struct {
	sightings [][]int
	call      bool
	weight    float64
}

const (
	rounds = 100
	// shrinkage keeps a rare signal's weight small.
	shrinkage = 0.4
	// sharpness is how much the likeliest sighting of a bag outweighs the others.
	sharpness = 3
)

// fit runs logistic regression by gradient descent with Adam, with one signal left at zero.
func fit(repos []*labelledRepo, without int) *calls.Weights {
	var weights, momentum, variance calls.Weights
	for round := 1.0; round <= rounds; round++ {
		var gradient calls.Weights
		for _, repo := range repos {
			for _, b := range repo.bags {
				b.addGradient(&weights, &gradient)
			}
		}
		for i, g := range gradient {
			g += shrinkage * weights[i]
			momentum[i], variance[i] = 0.9*momentum[i]+0.1*g, 0.99*variance[i]+0.01*g*g
			if i != without {
				weights[i] -= 0.1 * momentum[i] / (1 - math.Pow(0.9, round)) / (math.Sqrt(variance[i]/(1-math.Pow(0.99, round))) + 1e-9)
			}
		}
	}
	return &weights
}

// addGradient also returns the bag's log loss.
func (b bag) addGradient(weights, gradient *calls.Weights) (loss float64) {
	shares, best, sum := make([]float64, len(b.sightings)), math.Inf(-1), 0.0
	for i, signals := range b.sightings {
		for _, signal := range signals {
			shares[i] += weights[signal]
		}
		best = max(best, shares[i])
	}
	for i, score := range shares {
		shares[i] = math.Exp(sharpness * (score - best))
		sum += shares[i]
	}
	miss := 1 / (1 + math.Exp(-best))
	if b.call {
		miss--
	}
	for i, signals := range b.sightings {
		for _, signal := range signals {
			gradient[signal] += b.weight * miss * shares[i] / sum
		}
	}
	return -b.weight * math.Log(1-math.Abs(miss))
}
