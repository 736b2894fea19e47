package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/question"
)

func searchCommand() *cobra.Command {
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
			return sources.withIndex(cmd, args[1:], func(live *index.Live, snapshot *index.Snapshot) error {
				query := index.SearchQuery{Text: args[0], Sort: order, Page: question.Page{Limit: limit}}
				results, err := snapshot.Search(cmd.Context(), query)
				switch {
				case err != nil:
					return err
				case asJSON:
					return printJSON(cmd, results)
				}
				return printResults(newTerminal(cmd.OutOrStdout()), wantsModel(live), results)
			})
		},
	}
	sources.register(cmd)
	registerModel(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, as the API does")
	cmd.Flags().IntVar(&limit, "limit", 10, "how many hits to print")
	cmd.Flags().StringVar(&order, "sort", "", "order by the last change: oldest or newest")
	return cmd
}

func printResults(t *terminal, hint bool, results index.SearchResults) error {
	switch {
	case results.Cause != "":
		t.line("%s\n", results.Cause)
	case results.Total == 0:
		t.line("Nothing is close.")
	case results.Plausible && !results.Strong:
		t.line("No sure match. One of these may do it.\n")
	case results.Ranked && !results.Strong && results.Meaning != index.MeaningOff:
		t.line("Nothing is close. These are the nearest.\n")
	case results.Ranked && !results.Strong:
		t.line("Nothing is close. These share only some of your words.\n")
	}
	for _, hit := range results.Hits {
		t.item(hit.Ref)
		t.foundByMeaning(hit.ByMeaning)
		if hit.Copies > 0 && results.Ranked && !hit.Adapted {
			t.line("  %s", t.styled(faint, "also in "+display.Counted(hit.Copies, "place")))
		}
		if about := strings.TrimSpace(hit.Changed + " " + strings.Join(hit.Owners, ", ")); about != "" {
			t.line("  %s", t.styled(faint, about))
		}
		t.line("  %s\n", t.marked(hit.Snippet))
	}
	if more := results.Total - len(results.Hits); more > 0 {
		t.line("%s", t.styled(faint, display.Counted(more, "more hit")+"; --limit shows more"))
	}
	if results.Ranked && !results.Strong && results.Cause == "" {
		t.modelHint(hint)
	}
	return t.Flush()
}
