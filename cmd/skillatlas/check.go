package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/baseline"
	"github.com/skillatlas/skillatlas/internal/check"
	"github.com/skillatlas/skillatlas/internal/report"
)

type checkFlags struct {
	sourceFlags
	format, failOn          *choice
	baseline, writeBaseline string
	quiet, failOnConflict   bool
	unfold                  bool
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [SOURCE...]",
		Short: "Report what fails to load or misbehaves, for CI",
		Example: `  skillatlas check --fail-on warning --format github
  skillatlas check --write-baseline .skillatlas-baseline.yaml
  skillatlas check --baseline .skillatlas-baseline.yaml`,
		RunE: flags.check,
	}
	flags.register(cmd)
	registerVerdicts(cmd)
	flags.format = choiceFlag(cmd, "format", "how to print the findings", "text", "json", "sarif", "github")
	flags.failOn = choiceFlag(cmd, "fail-on", "the mildest finding that fails the check", "error", "warning")
	cmd.Flags().BoolVar(&flags.failOnConflict, "fail-on-conflict", false, "fail on conflicting descriptions too")
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "pass over the findings that this `FILE` holds")
	cmd.Flags().StringVar(&flags.writeBaseline, "write-baseline", "", "record the present findings in this `FILE`, and succeed")
	cmd.Flags().BoolVarP(&flags.quiet, "quiet", "q", false, "leave out notes and advice")
	cmd.Flags().BoolVar(&flags.unfold, "unfold", false, "list every finding of a cause, and not the first alone")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, args []string) (err error) {
	options := check.Options{FailOn: model.Severity(f.failOn.value), FailOnConflict: f.failOnConflict, Quiet: f.quiet, Unfold: f.unfold}
	if f.baseline != "" {
		if options.Baseline, err = baseline.Load(f.baseline); err != nil {
			return err
		}
	}
	snapshot, err := f.build(cmd, args)
	if err != nil {
		return err
	}
	if f.writeBaseline != "" {
		return writeBaseline(cmd, f.writeBaseline, check.Baseline(snapshot))
	}
	options.WorkingDir, _ = os.Getwd() // without it, files keep their absolute paths
	result := check.Run(snapshot, options)
	if err := f.print(cmd, result); err != nil || !result.Failed {
		return err
	}
	return errCheckFailed
}

func writeBaseline(cmd *cobra.Command, file string, entries []baseline.Entry) error {
	if err := baseline.Save(file, entries); err != nil {
		return err
	}
	cmd.Printf("Recorded %s in %s.\n", counted(len(entries), "finding"), plain(file))
	return nil
}

func (f *checkFlags) print(cmd *cobra.Command, result report.Report) error {
	switch f.format.value {
	case "json":
		return printJSON(cmd, result)
	case "sarif":
		return report.SARIF(cmd.OutOrStdout(), result, index.Rules(), cmd.Root().Version)
	case "github":
		return report.GitHub(cmd.OutOrStdout(), result)
	}
	return printReport(newTerminal(cmd.OutOrStdout()), result)
}
