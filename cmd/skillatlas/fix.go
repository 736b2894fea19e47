package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/edit"
)

func newFixCommand() *cobra.Command {
	var (
		query edit.Query
		write bool
	)
	cmd := &cobra.Command{
		Use:   "fix [FOLDER]",
		Short: "Print a proved patch for the findings that have one right answer",
		Example: `  skillatlas fix | git apply
  skillatlas fix --write ~/src/shop`,
		Args: cobra.MaximumNArgs(1),
	}
	addVerdictsFlag(cmd)
	cmd.Flags().StringVar(&query.Rule, "rule", "", "only the findings of the rule with this `ID`")
	cmd.Flags().StringVar(&query.Finding, "finding", "", "only the finding with this `KEY`")
	cmd.Flags().BoolVar(&write, "write", false, "change the files, and print no patch")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := readFolderToEdit(cmd, args)
		if err != nil {
			return err
		}
		answer, err := query.Answer(cmd.Context(), snapshot)
		if err != nil {
			return err
		}
		printCautions(cmd, answer.Cautions)
		if write {
			err = answer.Patch.Write(snapshot.Repos[0].Dir)
		} else {
			_, err = io.WriteString(cmd.OutOrStdout(), answer.Diff)
		}
		if err == nil {
			_, err = io.WriteString(cmd.ErrOrStderr(), describeFixes(answer, write))
		}
		return err
	}
	return cmd
}

// readFolderToEdit reads the one repository on this machine that a patch is for. args holds its folder, or nothing.
func readFolderToEdit(cmd *cobra.Command, args []string) (*index.Snapshot, error) {
	folder := cmp.Or(strings.Join(args, ""), ".")
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s needs a folder on this machine", cmd.CommandPath())
	}
	snapshot, err := new(sourceFlags).buildSnapshot(cmd, []string{folder})
	if err == nil && len(snapshot.Repos) != 1 {
		err = fmt.Errorf("%s holds %d repositories; name one of them", folder, len(snapshot.Repos))
	}
	return snapshot, err
}

func printCautions(cmd *cobra.Command, cautions []edit.Remark) {
	for _, caution := range cautions {
		cmd.PrintErrln("Caution:", caution)
	}
}

func describeFixes(answer edit.Answer, written bool) string {
	var text strings.Builder
	describe := func(label string, f model.Finding, message string) {
		fmt.Fprintf(&text, "%s: %s [%s]\n", label, edit.Remark{Path: f.Path, Line: f.Line, Message: message}, f.Rule)
	}
	made := 0
	for _, fix := range answer.Fixes {
		if fix.Withheld && !written {
			describe("Not printed", fix.Finding, "Its patch would show a value that may be secret. --write makes this fix.")
			continue
		}
		describe(display.Either(written, "Fixed", "Fixes"), fix.Finding, fix.Finding.Message)
		made++
	}
	for _, unfixed := range answer.Unfixed {
		describe("Not fixed", unfixed.Finding, unfixed.Reason)
	}
	switch {
	case len(answer.Fixes) == 0:
		text.WriteString("There is nothing that can be fixed without a choice.\n")
	case written:
		fmt.Fprintf(&text, "Fixed %s in %s.\n", display.Counted(made, "finding"), display.Counted(len(answer.Patch.Files()), "file"))
	default:
		fmt.Fprintf(&text, "The patch fixes %s. Give it to git apply, or run again with --write.\n", display.Counted(made, "finding"))
	}
	return text.String()
}
