// Fit measures search, overlap, drafts, "who responds" and the judge's shortlist on labelled examples, and fits their parameters.
//
// First check out each repository of testdata/sources.tsv at its commit, into DIR/owner__name. Then, at the top of this repository:
//
//	go run ./cmd/fit measure -corpus DIR [-model MODEL_DIR] [-misses] [SUBJECT...]
//	go run ./cmd/fit tune    -corpus DIR [-model MODEL_DIR] [-misses] [SUBJECT...]
//
// The subjects are search, overlap, drafts, responds and shortlist. If none is named, all are run.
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

var errUsage = errors.New("usage: fit measure|tune -corpus DIR [-model DIR] [-misses] [search|overlap|drafts|responds|shortlist ...]")

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) (err error) {
	flags := flag.NewFlagSet("fit", flag.ExitOnError)
	corpus := flags.String("corpus", "", "the folder with the repositories of sources.tsv")
	modelDir := flags.String("model", "", "the folder of an embedding model")
	labels := flags.String("labels", "cmd/fit/testdata", "the folder of the labels")
	showMisses := flags.Bool("misses", false, "print each wrong answer in the training pools")
	if len(args) == 0 || args[0] != "measure" && args[0] != "tune" || flags.Parse(args[1:]) != nil || *corpus == "" {
		return errUsage
	}
	params := defaultParameters()
	chosen, err := chooseSubjects(subjects(&params, *modelDir != ""), flags.Args())
	if err != nil {
		return err
	}
	in, err := newInstaller(*modelDir)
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
	own, err := in.readOwnPool(*labels)
	if err != nil {
		return err
	}
	for _, s := range chosen {
		f := &fitter{subject: s, params: &params, showMisses: *showMisses, known: map[trial]metrics{}}
		switch {
		case args[0] == "measure":
			f.report(s.labelled(training), s.labelled(heldOut))
		case s.name == "search":
			f.tune(append(s.labelled(training), own), s.labelled(heldOut))
		default:
			f.tune(s.labelled(training), s.labelled(heldOut))
		}
		if f.err != nil {
			return f.err
		}
	}
	return nil
}

// chooseSubjects returns the named subjects, or all of them if there are no names.
func chooseSubjects(all []subject, names []string) (chosen []subject, err error) {
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		at := slices.IndexFunc(all, func(s subject) bool { return s.name == name })
		if at < 0 {
			return nil, fmt.Errorf("there is no subject %q; %w", name, errUsage)
		}
		chosen = append(chosen, all[at])
	}
	return chosen, nil
}
