package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/internal/edit"
)

func newFixCommand() *cobra.Command {
	var (
		query    edit.OfferQuery
		write    bool
		upstream string
	)
	cmd := &cobra.Command{
		Use:   "fix [FOLDER]",
		Short: "Print a proved patch for the findings that have one right answer, or for a choice of yours",
		Example: `  skillatlas fix | git apply
  skillatlas fix --write ~/src/shop
  skillatlas fix --merge changelog --into release-notes
  skillatlas fix --update deploy --upstream ../platform`,
		Args: cobra.MaximumNArgs(1),
	}
	addVerdictsFlag(cmd)
	cmd.Flags().StringVar(&query.Rule, "rule", "", "only the findings of the rule with this `ID`")
	cmd.Flags().StringVar(&query.Finding, "finding", "", "only the finding with this `KEY`")
	cmd.Flags().StringVar(&query.Manual, "manual", "", "make the skill or command with this `NAME` manual, and fix nothing else")
	cmd.Flags().StringVar(&query.Reword, "reword", "", "give the item with this `NAME` the description that a judge proposed")
	cmd.Flags().StringVar(&query.Against, "against", "", "with --reword, the `NAME` of the rival, if several descriptions were proposed")
	cmd.Flags().StringVar(&query.Merge, "merge", "", "delete the item with this `NAME`, and repoint its callers")
	cmd.Flags().StringVar(&query.Into, "into", "", "with --merge, the `NAME` of the item to keep")
	cmd.Flags().StringVar(&query.Update, "update", "", "bring the upstream's later changes into the copy with this `NAME`")
	cmd.Flags().StringVar(&upstream, "upstream", "", "with --update, the `FOLDER` of a full clone, if the upstream is another repository")
	cmd.Flags().BoolVar(&write, "write", false, "change the files, and print no patch")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := readFolderToEdit(cmd, args)
		if err != nil {
			return err
		}
		dir := snapshot.Repos[0].Dir
		if upstream != "" {
			if snapshot, err = readWithUpstream(cmd, dir, upstream, &query); err != nil {
				return err
			}
		}
		answer, err := query.Answer(cmd.Context(), snapshot)
		if err != nil {
			return err
		}
		if err := choiceRefusal(answer, write); err != nil {
			return err
		}
		printCautions(cmd, answer.Cautions)
		if write {
			err = answer.Patch.Write(dir)
		} else {
			_, err = io.WriteString(cmd.OutOrStdout(), answer.Diff)
		}
		describe := describeChoice
		if query.Choice == (edit.Choice{}) {
			describe = describeFixes
		}
		if err == nil {
			_, err = io.WriteString(cmd.ErrOrStderr(), describe(answer, write))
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

// readWithUpstream reads the repository in dir beside the source of its upstream, and tells the query which is which. If that source
// holds several repositories, their history decides.
func readWithUpstream(cmd *cobra.Command, dir, upstream string, query *edit.OfferQuery) (*index.Snapshot, error) {
	if query.Update == "" {
		return nil, errors.New("--upstream goes only with --update")
	}
	snapshot, err := new(sourceFlags).buildSnapshot(cmd, []string{dir, upstream})
	if err != nil {
		return nil, err
	}
	for _, repo := range snapshot.Repos {
		if repo.Dir == dir {
			query.Repo = repo.Name
		} else if len(snapshot.Repos) == 2 {
			query.Upstream = repo.Name
		}
	}
	return snapshot, nil
}

func printCautions(cmd *cobra.Command, cautions []edit.Remark) {
	for _, caution := range cautions {
		cmd.PrintErrln("Caution:", caution)
	}
}

func describeFixes(answer edit.Offer, written bool) string {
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
	alike := map[[2]string]int{}
	for _, unfixed := range answer.Unfixed {
		alike[[2]string{unfixed.Finding.Rule, unfixed.Reason}]++
	}
	for _, unfixed := range answer.Unfixed {
		key := [2]string{unfixed.Finding.Rule, unfixed.Reason}
		if count := alike[key]; count > 0 {
			more := display.Either(count > 1, " The same goes for "+display.Counted(count-1, "more finding")+".", "")
			describe("Not fixed", unfixed.Finding, unfixed.Reason+more)
			delete(alike, key)
		}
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

// choiceRefusal says why a choice gets no patch, or returns nil.
func choiceRefusal(offer edit.Offer, write bool) error {
	if offer.Partial && len(offer.Fixes) == 0 && !write {
		return fmt.Errorf("%w; --write makes the change", patch.ErrSecret)
	}
	if len(offer.Objections) == 0 {
		return nil
	}
	reasons := ""
	for _, objection := range offer.Objections {
		reasons += "\n  " + objection.String()
	}
	return fmt.Errorf("no patch is offered:%s", reasons)
}

func describeChoice(offer edit.Offer, written bool) (text string) {
	for _, left := range offer.LeftRemarks() {
		text += "Left: " + left.String() + "\n"
	}
	switch files := display.Counted(len(offer.Patch.Files()), "file"); {
	case offer.Patch.Empty():
		return "There is nothing to change.\n"
	case written:
		return text + "Changed " + files + ".\n"
	default:
		return text + "The patch changes " + files + ". Give it to git apply, or run again with --write.\n"
	}
}
