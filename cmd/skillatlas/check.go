package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/baseline"
	"github.com/skillatlas/skillatlas/internal/report"
)

type checkFlags struct {
	sourceFlags
	format, failOn           *choice
	baseline, writeBaseline  string
	quiet, failOnConflicting bool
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
	flags.format = choiceFlag(cmd, "format", "how to print the findings", "text", "json", "sarif", "github")
	flags.failOn = choiceFlag(cmd, "fail-on", "the mildest finding that fails the check", "error", "warning")
	cmd.Flags().BoolVar(&flags.failOnConflicting, "fail-on-conflict", false, "fail on conflicting descriptions too")
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "pass over the findings that this `FILE` holds")
	cmd.Flags().StringVar(&flags.writeBaseline, "write-baseline", "", "record the present findings in this `FILE`, and succeed")
	cmd.Flags().BoolVarP(&flags.quiet, "quiet", "q", false, "leave out notes and advice")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, args []string) error {
	known, err := readBaseline(f.baseline)
	if err != nil {
		return err
	}
	snapshot, err := f.build(cmd, args)
	if err != nil {
		return err
	}
	findings := slices.DeleteFunc(slices.Concat(snapshot.Findings, conflicts(snapshot)), func(f model.Finding) bool { return f.Silenced != "" })
	entries := baselineEntries(snapshot, findings)
	if f.writeBaseline != "" {
		return writeBaseline(cmd, f.writeBaseline, entries)
	}
	result := report.Report{Schema: 1, Findings: []report.Located{}, Conflicts: []report.Located{}}
	result.Silenced = snapshot.ListFindings(index.FindingFilter{}).Silenced
	var isKnown []bool
	isKnown, result.Fixed = baseline.Match(known, entries)
	for i, finding := range findings {
		if isKnown[i] {
			result.Known++
		} else {
			f.add(&result, report.Located{Finding: finding, File: fromHere(snapshot, finding)})
		}
	}
	if err := f.print(cmd, result); err != nil || !result.Failed {
		return err
	}
	return errCheckFailed
}

func (f *checkFlags) add(result *report.Report, finding report.Located) {
	list, fails := &result.Findings, finding.Severity.AtLeast(model.Severity(f.failOn.value))
	if finding.Rule == report.ConflictRule {
		list, fails = &result.Conflicts, f.failOnConflicting
	}
	if fails || !f.quiet || finding.Severity != model.Note {
		*list, result.Failed = append(*list, finding), result.Failed || fails
	}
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

// conflicts turns the conflicts within each repository into notes.
func conflicts(snapshot *index.Snapshot) []model.Finding {
	var notes []model.Finding
	for _, o := range snapshot.Overlaps {
		if o.Level != model.Conflict || o.Scope == model.Across || o.Dismissed != "" {
			continue
		}
		a, b := snapshot.Item(o.A), snapshot.Item(o.B)
		if b.Path < a.Path {
			a, b = b, a
		}
		message := fmt.Sprintf("The %s %s may compete for the same requests as the %s %s (%s)", a.Kind, a.Name, b.Kind, b.Name, b.Path)
		if o.Scope == model.SameRepo {
			message += ", if loaded together"
		}
		notes = append(notes, model.Finding{
			Rule: report.ConflictRule, Severity: model.Note, Repo: a.Repo, Path: a.Path, Line: a.KeyLine("description"), Item: a.ID, Message: message + ".",
		})
	}
	return notes
}

// fromHere gives a finding's file as an editor or a CI system would find it.
func fromHere(snapshot *index.Snapshot, finding model.Finding) string {
	repo := snapshot.Repos[slices.IndexFunc(snapshot.Repos, func(r model.Repo) bool { return r.Name == finding.Repo })]
	if repo.Dir == "" {
		return repo.Name + "/" + finding.Path
	}
	file := filepath.Join(repo.Dir, filepath.FromSlash(finding.Path))
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, file); err == nil && !strings.HasPrefix(filepath.ToSlash(relative), "../../") {
		file = relative
	}
	return filepath.ToSlash(file)
}
