package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/question"
)

func newSearchCommand() *cobra.Command {
	var (
		sources sourceFlags
		asJSON  bool
		limit   int
		order   string
	)
	cmd := &cobra.Command{
		Use:   "search QUERY [SOURCE...]",
		Short: "Find an extension by name, or by what it does",
		Example: `  skillatlas search "release notes"
  skillatlas search --json 'deploy kind:skill -staging' ~/src
  skillatlas search --sort oldest 'owner:payments changed:<2025-06'`,
		Args: requireArgument("a query"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return sources.runWithIndexedSources(cmd, args[1:], func(live *index.Live, snapshot *index.Snapshot) error {
				query := index.SearchQuery{Text: args[0], Sort: order, Page: question.Page{Limit: limit}}
				results, err := snapshot.Search(cmd.Context(), query)
				switch {
				case err != nil:
					return err
				case asJSON:
					return printJSON(cmd, results)
				}
				_, progress, _ := live.State()
				return printSearchResults(newTerminalWriter(cmd.OutOrStdout()), progress, results)
			})
		},
	}
	sources.addSourceFlags(cmd)
	addModelFlag(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, as the API does")
	cmd.Flags().IntVar(&limit, "limit", 10, "how many hits to print")
	cmd.Flags().StringVar(&order, "sort", "", "order by the last change: oldest or newest")
	return cmd
}

func printSearchResults(t *terminalWriter, progress index.Progress, results index.SearchResults) error {
	if len(results.Corrections) > 0 {
		t.printLine("%s\n", results.Corrections.String())
	}
	switch {
	case results.Cause != "":
		t.printLine("%s\n", results.Cause)
	case results.Total == 0:
		t.printLine("Nothing is close.")
	case results.Plausible && !results.Strong:
		t.printLine("No sure match. One of these may do it.\n")
	case results.Ranked && !results.Strong:
		t.printLine("Nothing is close. These are the nearest.\n")
	}
	for _, hit := range results.Hits {
		t.printItemHeading(hit.Ref)
		t.printSemanticMatchNote(hit.ByMeaning)
		if hit.Copies > 0 && results.Ranked && !hit.Adapted {
			t.printLine("  %s", t.applyStyle(faint, "also in "+display.Counted(hit.Copies, "place")))
		}
		if about := strings.TrimSpace(hit.Changed + " " + strings.Join(hit.Owners, ", ")); about != "" {
			t.printLine("  %s", t.applyStyle(faint, about))
		}
		t.printLine("  %s\n", t.highlightMarkedSpans(hit.Snippet))
	}
	if more := results.Total - len(results.Hits); more > 0 {
		t.printLine("%s", t.applyStyle(faint, display.Counted(more, "more hit")+"; --limit shows more"))
	}
	if results.OtherLanguage && !progress.ModelDeclined {
		t.printLine("%s", t.applyStyle(faint, index.OtherLanguageHint))
	} else if results.Ranked && !results.Strong && results.Cause == "" {
		t.printModelDownloadHint(progress.WantsModel())
	}
	return t.Flush()
}
