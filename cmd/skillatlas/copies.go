package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/internal/copies"
)

func newCopiesCommand() *cobra.Command {
	var (
		sources sourceFlags
		query   copies.ReportQuery
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "copies [SOURCE...]",
		Short: "Tell which copies are current, behind their upstream or edited",
		Example: `  skillatlas copies ~/src
  skillatlas copies --upstream platform --json ~/src`,
	}
	sources.addSourceFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&query.Upstream, "upstream", "", "take this `REPOSITORY` for the upstream: one of the sources, or its name")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := sources.buildSnapshot(cmd, args)
		if err != nil {
			return err
		}
		query.Upstream = copies.RepoNamed(snapshot, query.Upstream)
		report, err := query.Whole(snapshot)
		if err != nil {
			return err
		}
		if asJSON {
			return printJSON(cmd, report)
		}
		out := newTerminalWriter(cmd.OutOrStdout())
		for _, family := range report.Families {
			out.printCopies(family)
		}
		out.printLine("%s of copies.", display.Counted(report.Total, "family"))
		return out.Flush()
	}
	return cmd
}

var copyStyles = map[copies.State]ansiStyle{copies.Current: green, copies.Behind: yellow, copies.Edited: blue}

func (t *terminalWriter) printCopies(family copies.Row) {
	describe := func(at copies.Location) string {
		notes := strings.Join(at.Owners, " ")
		if at.Changed != "" {
			notes = "changed " + at.Changed + " " + notes
		}
		return strings.TrimSpace(t.applyStyle("", at.Repo+"/"+at.Path) + "  " + t.applyStyle(faint, strings.TrimSpace(notes)))
	}
	t.printLine("%s %s", t.applyStyle(kindStyles[family.Kind], string(family.Kind)), t.applyStyle(bold, family.Name))
	if family.Upstream != nil {
		t.printLine("  %s\n    upstream, %s", describe(*family.Upstream), family.UpstreamEvidence())
	}
	for _, c := range family.Copies {
		detail := ""
		if c.Base != "" && c.State != copies.Current {
			detail = display.Either(c.Estimated, ", probably from ", ", from ") + c.Base[:7] + " of " + c.BaseDate
		}
		if c.Reason != "" {
			detail += ". " + c.Reason
		}
		t.printLine("  %s\n    %s%s", describe(c.Location), t.applyStyle(copyStyles[c.State], c.Summary()), detail)
	}
	t.printLine("")
}
