package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/check"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

type testFlags struct {
	sourceFlags
	format *enumFlag
	strict bool
}

func newTestCommand() *cobra.Command {
	var flags testFlags
	cmd := &cobra.Command{
		Use:   "test [SOURCE...]",
		Short: "Check that each tested request reaches the right skill, offline",
		Example: `  skillatlas test
  skillatlas test --strict --format github`,
		RunE: flags.run,
	}
	flags.addSourceFlags(cmd)
	addVerdictsFlag(cmd)
	flags.format = addEnumFlag(cmd, "format", "how to print the results", "text", "json", "github")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "also fail if a test is stale, not routed or broken, or if there is none")
	cmd.Flags().String("model", "", "estimate by meaning too, with this model: `NAME|DIR`")
	return cmd
}

func (f *testFlags) run(cmd *cobra.Command, args []string) error {
	options, err := f.indexOptions(cmd, args)
	if err != nil {
		return err
	}
	// The judge routed the listing that the team shares. With personal files in it, every route would be stale.
	options.Audience = model.ForTeam
	if isModelFlagSet(cmd) && options.Model != "" {
		return runWithSearchableIndex(cmd, options, func(_ *index.Live, s *index.Snapshot) error { return f.report(cmd, s) })
	}
	snapshot, err := index.Build(cmd.Context(), options)
	if err != nil {
		return err
	}
	return f.report(cmd, snapshot)
}

func (f *testFlags) report(cmd *cobra.Command, s *index.Snapshot) (err error) {
	report := triggers.NewReport(s, f.strict)
	dir, _ := os.Getwd() // without it, files keep their absolute paths
	if f.format.value == "github" {
		dir = cmp.Or(git.Top(dir), dir)
	}
	locate := func(repo, path string) string { return check.PathFrom(dir, s, model.Finding{Repo: repo, Path: path}) }
	if f.format.value == "json" {
		err = printJSON(cmd, report)
	} else {
		err = printTestReport(newTerminalWriter(cmd.OutOrStdout()), report, locate, f.format.value == "github")
	}
	if err == nil && report.Failed {
		return errCheckFailed
	}
	return err
}

// printTestReport prints the tests that need attention. Routed failures come last, because people read a log from its end.
func printTestReport(t *terminalWriter, report triggers.Report, locate func(repo, path string) string, annotate bool) error {
	labels := map[triggers.Basis]string{triggers.Estimate: "estimate", triggers.Stale: "stale", triggers.Routed: "FAIL"}
	order := []triggers.Basis{triggers.Estimate, triggers.Stale, triggers.Routed}
	if annotate { // GitHub shows only the first ten of a level.
		slices.Reverse(order)
	}
	for _, basis := range order {
		for _, test := range report.Tests {
			if test.Basis != basis || test.Result == "pass" && !test.FailsRun {
				continue
			}
			severity, file := model.Note, locate(test.Repo, test.Path)
			if test.FailsRun {
				severity = model.Error
			}
			request := `"` + model.ShortLine(test.Request, 200) + `"`
			got := *cmp.Or(test.Got, new("nobody")) + basisRemarks[basis]
			if annotate {
				t.printLine("%s", check.Annotation(severity, file, test.Line, "trigger test",
					fmt.Sprintf("%s: expected %s, got %s", request, test.Wanted(), got)))
				continue
			}
			t.printLine("%s: %s: %s", t.applyStyle(bold, fmt.Sprintf("%s:%d", file, test.Line)),
				t.applyStyle(severityStyles[severity], labels[basis]), display.Printable(request))
			t.printLine("    expected: %s", display.Printable(test.Wanted()))
			t.printLine("    got:      %s", display.Printable(got))
		}
	}
	for _, unread := range report.Unread {
		line := "Left out: " + locate(unread.Repo, unread.Path) + ": " + unread.Reason + "."
		if annotate {
			line = check.Annotation(model.Note, "", 0, "trigger test", line)
		}
		t.printLine("%s", t.applyStyle(faint, line))
	}
	for _, note := range report.Notes {
		t.printLine("%s", t.applyStyle(faint, note))
	}
	t.printLine("%s", t.applyStyle(bold, report.Summary))
	return t.Flush()
}

var basisRemarks = map[triggers.Basis]string{
	triggers.Estimate: " (our estimate; not routed)",
	triggers.Stale:    " (before the listing changed)",
}
