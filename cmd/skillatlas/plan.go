package main

import (
	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/internal/plan"
)

func newPlanCommand() *cobra.Command {
	var (
		sources sourceFlags
		filter  plan.Filter
	)
	cmd := &cobra.Command{
		Use:   "plan [SOURCE...]",
		Short: "List what to clean up, the most valuable first",
		Example: `  skillatlas plan > plan.md
  skillatlas plan --format csv --owner @acme/payments --usage uses.csv ~/src`,
	}
	sources.addSourceFlags(cmd)
	addVerdictsFlag(cmd)
	addUsageFlag(cmd)
	format := addEnumFlag(cmd, "format", "how to print the plan", "markdown", "csv", "json")
	cmd.Flags().StringVar(&filter.Owner, "owner", "", "only the actions of this owner: a `NAME`, or "+plan.Unowned)
	cmd.Flags().StringVar(&filter.Repo, "repo", "", "only the actions in the repository of this `NAME`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := sources.buildSnapshot(cmd, args)
		if err != nil {
			return err
		}
		result, err := filter.Answer(cmd.Context(), snapshot)
		if err != nil {
			return err
		}
		switch format.value {
		case "json":
			return printJSON(cmd, result)
		case "csv":
			return plan.CSV(cmd.OutOrStdout(), snapshot, result)
		}
		return plan.Markdown(cmd.OutOrStdout(), snapshot, result)
	}
	return cmd
}
