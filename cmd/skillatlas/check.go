package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/check"
	"github.com/skillatlas/skillatlas/internal/edit"
)

type checkFlags struct {
	sourceFlags
	format, failOn          *enumFlag
	baseline, writeBaseline string
	quiet, failOnConflict   bool
	unfold                  bool
}

func newCheckCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [SOURCE...]",
		Short: "Report what fails to load or misbehaves, for CI",
		Example: `  skillatlas check --fail-on warning --format github
  skillatlas check --write-baseline .skillatlas-baseline.yaml
  skillatlas check --baseline .skillatlas-baseline.yaml`,
		RunE: flags.runCheck,
	}
	flags.addSourceFlags(cmd)
	addVerdictsFlag(cmd)
	flags.format = addEnumFlag(cmd, "format", "how to print the findings", "text", "json", "sarif", "github")
	flags.failOn = addEnumFlag(cmd, "fail-on", "the mildest finding that fails the check", "error", "warning")
	cmd.Flags().BoolVar(&flags.failOnConflict, "fail-on-conflict", false, "fail on conflicting descriptions too")
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "pass over the findings that this `FILE` holds")
	cmd.Flags().StringVar(&flags.writeBaseline, "write-baseline", "", "record the present findings in this `FILE`, and succeed")
	cmd.Flags().BoolVarP(&flags.quiet, "quiet", "q", false, "leave out notes and advice")
	cmd.Flags().BoolVar(&flags.unfold, "unfold", false, "list possible conflicts, every finding of a cause, and what was not looked at")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	return cmd
}

func (f *checkFlags) runCheck(cmd *cobra.Command, args []string) (err error) {
	options := check.Options{FailOn: model.Severity(f.failOn.value), FailOnConflict: f.failOnConflict, Quiet: f.quiet, Unfold: f.unfold}
	if f.baseline != "" {
		if options.Baseline, err = check.LoadBaseline(f.baseline); err != nil {
			return err
		}
	}
	options.WorkingDir, _ = os.Getwd() // without it, files keep their absolute paths
	snapshot, err := f.indexWithParentFolders(cmd, args, &options)
	if err != nil {
		return err
	}
	if f.writeBaseline != "" {
		return writeBaseline(cmd, f.writeBaseline, check.Baseline(snapshot))
	}
	if f.format.value == "github" || f.format.value == "sarif" { // these formats need paths relative to the repository
		options.WorkingDir = cmp.Or(git.Top(options.WorkingDir), options.WorkingDir)
	}
	result := check.Run(snapshot, options)
	result.MarkFixable()
	if f.format.value == "sarif" {
		ctx, cancel := context.WithTimeout(cmd.Context(), edit.SARIFProofTime)
		defer cancel()
		if !edit.AttachFixes(ctx, snapshot, &result, options.WorkingDir) {
			cmd.PrintErrf("Some fixes are left out, since they were not proved in %s. Run \"skillatlas fix\" for all.\n", edit.SARIFProofTime)
		}
	}
	if err := f.printInChosenFormat(cmd, result); err != nil || !result.Failed {
		return err
	}
	return errCheckFailed
}

// indexWithParentFolders indexes the sources to check. If the only source is the working folder, and that is a subfolder of a repository,
// it indexes the whole repository, because a session there also loads the extensions of the parent folders. In that case it sets
// checking.Subfolder, so that the report keeps to the subfolder.
func (f *checkFlags) indexWithParentFolders(cmd *cobra.Command, args []string, checking *check.Options) (*index.Snapshot, error) {
	options, err := f.indexOptions(cmd, args)
	if err != nil {
		return nil, err
	}
	here := len(options.Sources) == 0 || len(options.Sources) == 1 && filepath.Clean(options.Sources[0]) == "."
	subfolder := check.Subfolder(checking.WorkingDir)
	if !here || subfolder == "" || holdsRepositories(checking.WorkingDir) {
		return index.Build(cmd.Context(), options)
	}
	fromTop := options
	fromTop.Sources = []string{cmp.Or(git.Top(checking.WorkingDir), checking.WorkingDir)}
	whole, err := index.Build(cmd.Context(), fromTop)
	if err != nil {
		return nil, err
	}
	// When the whole repository is indexed, a git-ignored or excluded subfolder is skipped. Then the subfolder is checked by itself.
	if !slices.ContainsFunc(whole.Items, func(it *model.Item) bool { return strings.HasPrefix(it.Path, subfolder+"/") }) {
		alone, err := index.Build(cmd.Context(), options)
		if err != nil || slices.ContainsFunc(alone.Repos, func(r model.Repo) bool { return !r.Personal && r.Items > 0 }) {
			return alone, err
		}
	}
	checking.Subfolder = subfolder
	return whole, nil
}

// holdsRepositories reports whether a folder, as a source, stands for the repositories in it.
func holdsRepositories(dir string) bool {
	sources, _ := source.Expand(dir) // Indexing reports a folder that cannot be read.
	return slices.ContainsFunc(sources, func(s source.Source) bool { return s.Dir != dir })
}

func writeBaseline(cmd *cobra.Command, file string, entries []check.BaselineEntry) error {
	if err := check.SaveBaseline(file, entries); err != nil {
		return err
	}
	cmd.Printf("Recorded %s in %s.\n", display.Counted(len(entries), "finding"), display.Printable(file))
	return nil
}

func (f *checkFlags) printInChosenFormat(cmd *cobra.Command, result check.Report) error {
	switch f.format.value {
	case "json":
		return printJSON(cmd, result)
	case "sarif":
		return check.SARIF(cmd.OutOrStdout(), result, lint.Rules(), cmd.Root().Version)
	case "github":
		return check.GitHub(cmd.OutOrStdout(), result)
	}
	return printCheckReport(newTerminalWriter(cmd.OutOrStdout()), result, f.unfold)
}
