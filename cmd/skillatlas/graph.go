package main

import (
	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/views/diagram"
)

func newGraphCommand() *cobra.Command {
	var (
		sources sourceFlags
		query   flow.ItemQuery
		repo    string
	)
	cmd := &cobra.Command{
		Use:   "graph NAME [SOURCE...]",
		Short: "Draw what an extension calls, or what calls it",
		Long:  "Draw what an extension calls, or what calls it. NAME is its name, its path or its id.",
		Example: `  skillatlas graph release-notes-crafter --view sequence
  skillatlas graph deploy --direction in --format svg > callers.svg`,
		Args: requireArgument("the name of a command, agent or skill"),
	}
	format := addEnumFlag(cmd, "format", "what to print", "mermaid", "svg", "json")
	view := addEnumFlag(cmd, "view", "which drawing", "graph", "sequence")
	direction := addEnumFlag(cmd, "direction", "follow calls, callers or both; unless set, calls if there are any", "", "out", "in", "both")
	cmd.Flags().IntVar(&query.Depth, "depth", flow.DefaultDepth, "how many hops to follow")
	cmd.Flags().IntVar(&query.Breadth, "breadth", flow.DefaultBreadth, "how many neighbours to draw")
	cmd.Flags().BoolVar(&query.Mentions, "mentions", false, "draw mentions too")
	cmd.Flags().StringVar(&repo, "repo", "", "look for NAME in this repository only")
	sources.addSourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := sources.buildSnapshot(cmd, args[1:])
		if err != nil {
			return err
		}
		item, err := snapshot.Find(args[0], repo)
		if err != nil {
			return err
		}
		query.ID, query.Direction = item.ID, flow.Direction(direction.value)
		flow, err := query.Answer(cmd.Context(), snapshot)
		switch {
		case err != nil:
			return err
		case format.value == "json":
			return printJSON(cmd, flow)
		}
		return diagram.Export(cmd.Context(), cmd.OutOrStdout(), flow, diagram.Format(format.value), view.value == "sequence")
	}
	return cmd
}
