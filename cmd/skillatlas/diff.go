package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/check"
	"github.com/skillatlas/skillatlas/internal/review"
)

type diffFlags struct {
	sourceFlags
	format, failOn *enumFlag
	failOnConflict bool
	repo           string
	sources        []string
}

func newDiffCommand() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff BASE [HEAD]",
		Short: "Tell what a change does to the extensions, for a review",
		Long: `Tell what a change does to the extensions, for a review.

It compares HEAD, or else the working tree, with the commit where it parted from BASE.`,
		Example: `  skillatlas diff main
  skillatlas diff origin/main HEAD --format markdown --fail-on warning
  skillatlas diff main --source ../app --source ../shop`,
		Args: cobra.MatchAll(requireArgument("a base, such as main"), cobra.MaximumNArgs(2)),
		RunE: flags.runDiff,
	}
	cmd.Flags().String("config", "", "read other sources and settings from this YAML `FILE`")
	addVerdictsFlag(cmd)
	cmd.Flags().String("model", "", "check new items by meaning too, with this model: `NAME|DIR`")
	flags.format = addEnumFlag(cmd, "format", "how to print the review", "text", "json", "markdown", "github", "sarif")
	flags.failOn = addEnumFlag(cmd, "fail-on", "the mildest new finding that fails", "error", "warning")
	cmd.Flags().BoolVar(&flags.failOnConflict, "fail-on-conflict", false, "fail on a new conflict too")
	cmd.Flags().StringVar(&flags.repo, "repo", ".", "compare the repository that holds this `DIR`")
	cmd.Flags().StringArrayVar(&flags.sources, "source", nil, "look for callers and plugins in this `SOURCE` too")
	return cmd
}

func (f *diffFlags) runDiff(cmd *cobra.Command, args []string) error {
	dir, err := filepath.Abs(f.repo)
	if err != nil {
		return err
	}
	top := git.Top(dir)
	if top == "" {
		return fmt.Errorf("diff needs a git repository, and %s lies in none; name one with --repo", f.repo)
	}
	options, err := f.indexOptions(cmd, f.sources)
	if err != nil {
		return err
	}
	options.Sources, options.Audience = slices.Insert(options.Sources, 0, top), model.ForTeam
	args = parseRevisionArguments(args)
	if !isModelFlagSet(cmd) || options.Model == "" {
		snapshot, err := index.Build(cmd.Context(), options)
		if err != nil {
			return err
		}
		return f.reviewRevisions(cmd, snapshot, args)
	}
	return runWithSearchableIndex(cmd, options, func(live *index.Live, snapshot *index.Snapshot) error {
		return f.reviewRevisions(cmd, snapshot, args)
	})
}

// parseRevisionArguments returns the base and the head that the arguments name. It also accepts git's BASE...HEAD and BASE..HEAD, which is
// safe because a branch's name cannot contain two dots in a row.
func parseRevisionArguments(args []string) []string {
	if base, head, isRange := strings.Cut(args[0], ".."); isRange && len(args) == 1 {
		return []string{cmp.Or(base, "HEAD"), cmp.Or(strings.TrimPrefix(head, "."), "HEAD")}
	}
	return append(args, "")
}

func (f *diffFlags) reviewRevisions(cmd *cobra.Command, snapshot *index.Snapshot, args []string) error {
	revisions, err := review.ReadRevisions(cmd.Context(), snapshot, snapshot.Repos[0].Name, args[0], args[1])
	if err != nil {
		return err
	}
	result, err := review.Of(cmd.Context(), revisions)
	if err != nil {
		return err
	}
	failed := result.Fails(model.Severity(f.failOn.value), f.failOnConflict)
	if err := f.printInChosenFormat(cmd, revisions, result, failed); err != nil || !failed {
		return err
	}
	return errCheckFailed
}

func (f *diffFlags) printInChosenFormat(cmd *cobra.Command, revisions review.Revisions, result review.Report, failed bool) error {
	switch out := cmd.OutOrStdout(); f.format.value {
	case "markdown":
		_, err := fmt.Fprint(out, review.Markdown(result, failed))
		return err
	case "github":
		if result.Empty() {
			_, err := fmt.Fprintln(out, review.Untouched)
			return err
		}
		return check.GitHub(out, review.Findings(result, review.Emptied(revisions), failed))
	case "sarif":
		return check.SARIF(out, review.Findings(result, review.Emptied(revisions), failed), review.Rules(), cmd.Root().Version)
	case "json":
		return printJSON(cmd, struct {
			review.Report
			Failed bool `json:"failed"`
		}{result, failed})
	}
	return printReview(newTerminalWriter(cmd.OutOrStdout()), result, failed)
}
