package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/plan"
)

func planCommand() *cobra.Command {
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
	sources.register(cmd)
	registerVerdicts(cmd)
	registerUsage(cmd)
	format := choiceFlag(cmd, "format", "how to print the plan", "markdown", "csv", "json")
	cmd.Flags().StringVar(&filter.Owner, "owner", "", "only the actions of this owner: a `NAME`, or "+plan.Unowned)
	cmd.Flags().StringVar(&filter.Repo, "repo", "", "only the actions in the repository of this `NAME`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := sources.build(cmd, args)
		if err == nil {
			err = checkPlanFilter(snapshot, filter)
		}
		if err != nil {
			return err
		}
		result := filter.Apply(plan.Of(snapshot))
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

// checkPlanFilter keeps a mistyped name from passing for a clean slate.
func checkPlanFilter(s *index.Snapshot, filter plan.Filter) error {
	if filter.Repo != "" && !slices.ContainsFunc(s.Repos, func(r model.Repo) bool { return r.Name == filter.Repo }) {
		return fmt.Errorf("no source is named %q; the first is %q", filter.Repo, s.Repos[0].Name)
	}
	if !filter.Admits(nil) && !slices.ContainsFunc(s.Items, func(item *model.Item) bool { return filter.Admits(item.Owners) }) {
		return fmt.Errorf("no item has the owner %q; --format json lists the owners that have actions", filter.Owner)
	}
	return nil
}
