package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/vet"
)

func newVetCommand() *cobra.Command {
	var (
		sources       sourceFlags
		plugin, since string
		all           bool
	)
	cmd := &cobra.Command{
		Use:   "vet CANDIDATE [SOURCE...]",
		Short: "Tell what installing a plugin, marketplace or skill would do",
		Long: `Tell what installing a plugin, marketplace or skill would do: what it runs, is allowed, needs and costs, and what
it competes with in your sources. CANDIDATE is a folder, a git URL with an optional #ref, or a zip. Nothing of it is run.`,
		Example: `  skillatlas vet ~/Downloads/notes.zip
  skillatlas vet --plugin deploy https://github.com/acme/plugins ~/src
  skillatlas vet --since notes-1.0.zip notes-1.1.zip`,
		Args: requireArgument("a folder, a git URL or a zip"),
	}
	sources.addSourceFlags(cmd)
	cmd.Flags().String("model", "", "find rivals by meaning too, with this model: `NAME|DIR`")
	format := addEnumFlag(cmd, "format", "how to print the report", "text", "json", "markdown")
	cmd.Flags().StringVar(&plugin, "plugin", "", "only the candidate's plugin of this `NAME`")
	cmd.Flags().StringVar(&since, "since", "", "only what is new since this `EARLIER` version: a folder, a git URL or a zip")
	cmd.Flags().BoolVar(&all, "all", false, "do not shorten the text to fit a screen")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := sources.indexOptions(cmd, args[1:])
		if err != nil {
			return err
		}
		var report vet.Report
		answer := func(_ *index.Live, ours *index.Snapshot) (err error) {
			candidate := vet.Candidate{Location: args[0], Plugin: plugin, CacheDir: options.CacheDir}
			if report, err = candidate.Answer(cmd.Context(), ours); err != nil || since == "" {
				return err
			}
			candidate.Location = since
			earlier, err := candidate.Answer(cmd.Context(), ours)
			report = report.NewSince(earlier, candidate.Label())
			return err
		}
		var ours *index.Snapshot
		if isModelFlagSet(cmd) && options.Model != "" {
			err = runWithSearchableIndex(cmd, options, answer)
		} else if ours, err = index.Build(cmd.Context(), options); err == nil {
			err = answer(nil, ours)
		}
		if err != nil {
			return err
		}
		switch format.value {
		case "json":
			return printJSON(cmd, report)
		case "markdown":
			return vet.Markdown(cmd.OutOrStdout(), report)
		}
		return printVetReport(newTerminalWriter(cmd.OutOrStdout()), report, all)
	}
	return cmd
}

// Without --all, the claims take about screenLines lines, but each section shows at least leastShown of them.
const (
	screenLines = 40
	leastShown  = 3
	namesChars  = 300
)

func printVetReport(t *terminalWriter, report vet.Report, all bool) error {
	sections := report.Sections()
	shown := func(limit int) (lines int) {
		for _, section := range sections {
			lines += min(len(section.Claims), limit)
		}
		return lines
	}
	limit := screenLines
	for limit > leastShown && shown(limit) > screenLines {
		limit--
	}
	t.printLine("%s", t.applyStyle(bold, report.Title()))
	for _, section := range sections {
		t.printLine("\n%s", t.applyStyle(bold, section.Heading))
		for i, claim := range section.Claims {
			if left := len(section.Claims) - i; i == limit && left > 1 && !all {
				t.printLine("  %s", t.applyStyle(yellow, display.Number(left)+" more, which --all lists."))
				break
			}
			t.printLine("  %s  %s", t.applyStyle(faint, display.Visible(claim.Place())), display.Printable(display.Visible(claim.Message)))
		}
	}
	t.printLine("")
	var names []string
	for _, claim := range report.Names {
		names = append(names, claim.Message)
	}
	if list := display.Printable(display.Visible(strings.Join(names, ", "))); list != "" {
		t.printLine("It takes %s: %s", display.Counted(len(names), "name"), display.Either(all, list, model.Shorten(list, namesChars)))
	}
	for _, sentence := range append(report.Absent(), report.Cost()) {
		t.printLine("%s", display.Printable(sentence))
	}
	t.printLine("%s", t.applyStyle(faint, vet.Caveat))
	return t.Flush()
}
