// Fit measures search, overlap, drafts, "who responds" and the judge's shortlist on labelled examples, and fits their parameters.
//
// First check out each repository of testdata/sources.tsv at its commit, into DIR/owner__name. Then, at the top of this repository:
//
//	go run ./cmd/fit measure -corpus DIR [-model MODEL_DIR] [-misses] [SUBJECT...]
//	go run ./cmd/fit tune    -corpus DIR [-model MODEL_DIR] [-misses] [SUBJECT...]
//
// The subjects are search, overlap, drafts, responds and shortlist. If none is named, all are run.
// Calls have no parameters to tune. "measure calls" measures them alone, on the repositories of testdata/calls/sources.tsv.
//
// The measure command prints the metrics of the present parameters, for the training pools and for the held-out pools.
// A pool is a set of items with labels, which is installed as one project.
//
// The tune command tries the candidates of tasks.go. It prints the metrics on all training pools, with each of them left
// out in turn, and on the held-out pools, and then each value that should change. Copy those values into parameters.go in
// index/search or index/overlap. Tune without a model first, since -model fits only the parameters that apply to embeddings.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

var errUsage = errors.New("usage: fit measure|tune -corpus DIR [-model DIR] [-misses] " +
	"[search|overlap|drafts|responds|shortlist ... | calls]")

func main() {
	if err := runFitCommand(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runFitCommand(args []string) (err error) {
	flags := flag.NewFlagSet("fit", flag.ExitOnError)
	corpus := flags.String("corpus", "", "the folder with the repositories of sources.tsv")
	modelDir := flags.String("model", "", "the folder of an embedding model")
	labels := flags.String("labels", "cmd/fit/testdata", "the folder of the labels")
	showMisses := flags.Bool("misses", false, "print each wrong answer in the training pools")
	if len(args) == 0 || args[0] != "measure" && args[0] != "tune" || flags.Parse(args[1:]) != nil || *corpus == "" {
		return errUsage
	}
	if args[0] == "measure" && slices.Equal(flags.Args(), []string{"calls"}) {
		return measureCalls(filepath.Join(*labels, "calls"), *corpus, *showMisses)
	}
	params := defaultParameters()
	chosen, err := selectFeaturesByName(listTunableFeatures(&params, *modelDir != ""), flags.Args())
	if err != nil {
		return err
	}
	in, err := newPoolInstaller(*modelDir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.close()) }()
	training, err := in.readPools(filepath.Join(*labels, "pools"), *corpus)
	if err != nil {
		return err
	}
	heldOut, err := in.readPools(filepath.Join(*labels, "held-out"), *corpus)
	if err != nil {
		return err
	}
	own, err := in.readBundledPool(*labels)
	if err != nil {
		return err
	}
	for _, s := range chosen {
		f := &parameterTuner{tunableFeature: s, params: &params, showMisses: *showMisses, known: map[measurementKey]metricsByName{}}
		switch {
		case args[0] == "measure":
			f.printMetrics(s.poolsWithLabels(training), s.poolsWithLabels(heldOut))
		case s.name == "search":
			f.tuneAllTasks(append(s.poolsWithLabels(training), own), s.poolsWithLabels(heldOut))
		default:
			f.tuneAllTasks(s.poolsWithLabels(training), s.poolsWithLabels(heldOut))
		}
		if f.err != nil {
			return f.err
		}
	}
	return nil
}

// selectFeaturesByName returns the features with the given names, or all features if no name is given.
func selectFeaturesByName(all []tunableFeature, names []string) (chosen []tunableFeature, err error) {
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		at := slices.IndexFunc(all, func(s tunableFeature) bool { return s.name == name })
		if at < 0 {
			return nil, fmt.Errorf("there is no subject %q; %w", name, errUsage)
		}
		chosen = append(chosen, all[at])
	}
	return chosen, nil
}
