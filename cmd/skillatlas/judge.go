package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/judge"
)

// problemsShown limits how many invalid answers are printed, so that a bad answers file does not flood the terminal.
const problemsShown = 25

type judgeFlags struct {
	sourceFlags
	// kind is the kind of question that ask names.
	kind                   *judge.Kind
	ask, with, answers, by string
	print, yes             bool
	limit, batch           int
	timeout                time.Duration
}

func newJudgeCommand() *cobra.Command {
	var f judgeFlags
	cmd := &cobra.Command{
		Use:   "judge [SOURCE...]",
		Short: "Have your assistant settle which descriptions conflict, which items call each other, or who answers a test",
		Example: `  skillatlas judge --verdicts .skillatlas.verdicts.yaml
  skillatlas judge --verdicts team.yaml --with "ollama run qwen3" --limit 50 ~/src
  skillatlas judge --ask calls --verdicts .skillatlas.verdicts.yaml
  skillatlas judge --ask tests --with "claude --model haiku" --verdicts .skillatlas.verdicts.yaml
  skillatlas judge --print > request.json
  skillatlas judge --answers answers.json --verdicts .skillatlas.verdicts.yaml`,
		RunE: f.runJudge,
	}
	f.addSourceFlags(cmd)
	addModelFlag(cmd)
	addVerdictsFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.ask, "ask", judge.Pairs.Name, "the `KIND` of question: "+judge.KindNames())
	flags.StringVar(&f.with, "with", judge.DefaultCommand, "the `COMMAND` that reads the request and prints the answer")
	flags.BoolVarP(&f.yes, "yes", "y", false, "send without asking first")
	flags.IntVar(&f.batch, "batch", judge.BatchSize, "send `N` questions in each request")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Minute, "the time limit for each request")
	flags.BoolVar(&f.print, "print", false, "print the request as JSON, and run nothing")
	flags.StringVar(&f.answers, "answers", "", "record the answers in this `FILE`, or - for standard input")
	flags.StringVar(&f.by, "by", "", "the `NAME` of the judge, kept with each verdict (default: the program's)")
	flags.IntVar(&f.limit, "limit", 0, "ask only the first `N` questions")
	cmd.MarkFlagsMutuallyExclusive("with", "print", "answers")
	return cmd
}

func (f *judgeFlags) runJudge(cmd *cobra.Command, args []string) error {
	if kind, _ := judge.KindNamed(f.ask); kind == judge.Tests && cmd.Flag("model").Changed && flagValueOrEmpty(cmd, "model") != "off" {
		return errors.New(`--model names an embedding model, which routes nothing; choose the judge as in --with "claude --model haiku"`)
	}
	options, err := f.indexOptions(cmd, args)
	if err = cmp.Or(err, f.validateFlags(cmd)); err != nil {
		return err
	}
	if f.kind, err = judge.KindNamed(f.ask); err != nil {
		return err
	}
	if !f.kind.ByMeaning {
		options.Model, options.ModelDeclined = "", true
	}
	var (
		pending []judge.Question
		scanned []string
	)
	options.Audience = model.ForTeam
	// Only the list of questions is kept. The index is closed before the judge runs, since judging can take an hour.
	err = runWithSearchableIndex(cmd, options, func(live *index.Live, snapshot *index.Snapshot) error {
		for _, repo := range snapshot.Repos {
			if !repo.Personal && repo.Dir != "" {
				scanned = append(scanned, repo.Dir)
			}
		}
		pending, err = f.kind.Pending(snapshot)
		return err
	})
	if err != nil {
		return err
	}
	asked := pending[:min(len(pending), cmp.Or(f.limit, len(pending)))]
	for _, notice := range f.kind.Request(asked).Notices() {
		cmd.PrintErrln(display.Printable(notice))
	}
	if f.print {
		return printJSON(cmd, f.kind.Request(asked))
	}
	record := &verdictRecorder{cmd: cmd, kind: f.kind, file: options.Verdicts, pending: len(pending)}
	if f.answers != "" {
		return record.printSummary(f.importAnswersFile(cmd, pending, record))
	}
	return record.printSummary(f.sendToJudge(cmd, asked, scanned, record))
}

func (f *judgeFlags) validateFlags(cmd *cobra.Command) error {
	switch {
	case cmd.Flag("limit").Changed && f.limit < 1:
		return errors.New("--limit must be 1 or more")
	case f.batch < 1:
		return errors.New("--batch must be 1 or more")
	case f.timeout <= 0:
		return errors.New("--timeout must be more than 0")
	case cmd.Flag("answers").Changed && f.answers == "":
		return errors.New("--answers needs a file, or - for standard input")
	case f.print:
		return nil
	case flagValueOrEmpty(cmd, "verdicts") == "":
		return fmt.Errorf("judge needs a file to keep its verdicts in. At the top of a repository, pass --verdicts %s, "+
			"which every command reads unasked", verdicts.File)
	}
	return judge.CheckWritable(flagValueOrEmpty(cmd, "verdicts"))
}

func (f *judgeFlags) importAnswersFile(cmd *cobra.Command, pending []judge.Question, record *verdictRecorder) error {
	input, name := cmd.InOrStdin(), "standard input"
	if f.answers != "-" {
		opened, err := os.Open(f.answers)
		if err != nil {
			return fmt.Errorf("the answers cannot be read: %w", err)
		}
		defer func() { _ = opened.Close() }()
		input, name = opened, f.answers
	}
	entries, err := judge.Read(input)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	case len(entries) == 0 && len(pending) > 0:
		return fmt.Errorf("%s: the list of verdicts is empty", name)
	}
	recorded, _ := verdicts.Load(record.file) // The file need not exist yet.
	answers, problems := f.kind.Match(entries, pending, cmp.Or(f.by, judge.Unnamed), recorded...)
	if len(entries) > 0 && len(answers)+len(problems) == 0 {
		cmd.Printf("These answers are already recorded in %s.\n", display.Printable(record.file))
	}
	return record.saveVerdicts(answers, problems)
}

// verdictRecorder saves the verdicts of one run, and counts them.
type verdictRecorder struct {
	cmd                               *cobra.Command
	kind                              *judge.Kind
	file                              string
	pending, saved, notable, problems int
}

func (r *verdictRecorder) saveVerdicts(answers []verdicts.Entry, problems []string) error {
	for _, problem := range problems {
		r.problems++
		if r.problems <= problemsShown {
			r.cmd.PrintErrln(display.Printable(problem))
		}
	}
	if len(answers) == 0 {
		return nil
	}
	if err := verdicts.Record(r.file, answers); err != nil {
		return err
	}
	for _, answer := range answers {
		r.saved++
		if answer.Verdict == r.kind.Notable {
			r.notable++
		}
	}
	return nil
}

// printSummary prints how many verdicts were saved, even if the run failed part of the way, and returns the run's error.
func (r *verdictRecorder) printSummary(err error) error {
	if err == nil && r.problems > 0 {
		err = fmt.Errorf("%s missing or unusable", display.Counted(r.problems, "answer"))
	}
	if r.saved > 0 && r.kind.Notable == "" {
		r.cmd.Printf("Recorded %s in %s.\n%s\n", display.Counted(r.saved, "verdict"), display.Printable(r.file), r.kind.Afterwards)
	} else if r.saved > 0 {
		r.cmd.Printf("Recorded %s in %s, with %s.\n",
			display.Counted(r.saved, "verdict"), display.Printable(r.file), display.Counted(r.notable, string(r.kind.Notable)))
	}
	switch left := r.pending - r.saved; {
	case left > 0 && r.saved > 0:
		r.cmd.Printf("%s left; the next run goes on from there.\n", display.Counted(left, r.kind.Noun))
	case r.pending == 0 && err == nil:
		r.cmd.Printf("No %s awaits a verdict.\n", r.kind.Noun)
		// Create the verdicts file even if nothing was saved, because a later step of a CI job may expect the file to exist.
		if _, absent := os.Stat(r.file); absent != nil {
			return verdicts.Record(r.file, nil)
		}
	}
	return err
}
