package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/internal/judge"
)

// sendToJudge sends the questions to the judging program in batches. It stops at the first batch that gives no usable verdict, because the
// next one would cost as much and probably fail too.
func (f *judgeFlags) sendToJudge(cmd *cobra.Command, questions []judge.Question, scanned []string, record *verdictRecorder) error {
	if len(questions) == 0 {
		return nil
	}
	program, err := judge.Find(f.with, scanned)
	if err != nil {
		return err
	}
	batches, tokens := slices.Collect(slices.Chunk(questions, f.batch)), 0
	for _, batch := range batches {
		tokens += f.kind.Request(batch).Tokens()
	}
	cmd.PrintErrf("This sends %s, about %d tokens in %s, to %s.\n",
		display.Counted(len(questions), f.kind.Noun), (tokens+99)/100*100, display.Counted(len(batches), "request"),
		display.Printable(program.Path))
	if !f.yes {
		if agreed, err := askForConfirmation(cmd); !agreed {
			return err
		}
	}
	for i, batch := range batches {
		cmd.PrintErrf("Request %d of %d: %s\n", i+1, len(batches), display.Counted(len(batch), f.kind.Noun))
		entries, err := program.Ask(cmd.Context(), f.kind.Request(batch), f.timeout)
		switch {
		case err != nil && cmd.Context().Err() != nil:
			return errInterrupted
		case err != nil:
			return fmt.Errorf("%s failed on request %d: %w", program.Name, i+1, err)
		}
		answers, problems := f.kind.Match(entries, batch, cmp.Or(f.by, program.Judge()))
		if err := record.saveVerdicts(answers, append(problems, f.kind.Unanswered(entries, batch)...)); err != nil {
			return err
		}
		if len(answers) == 0 {
			return fmt.Errorf("%s gave no usable verdict on request %d", program.Name, i+1)
		}
	}
	return nil
}

var errInterrupted = errors.New("interrupted")

func askForConfirmation(cmd *cobra.Command) (bool, error) {
	cmd.PrintErr("Go on? [y/N] ")
	ctx, replied := context.WithCancel(cmd.Context())
	replies := make(chan string, 1)
	go func() {
		defer replied()
		reply, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		replies <- reply
	}()
	<-ctx.Done()
	if cmd.Context().Err() != nil {
		return false, errInterrupted
	}
	switch reply := <-replies; {
	case reply == "":
		cmd.PrintErrln()
		return false, errors.New("nobody answered, so nothing was sent; pass --yes to go on unasked")
	case slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(reply))):
		return true, nil
	}
	cmd.PrintErrln("Nothing was sent.")
	return false, nil
}
