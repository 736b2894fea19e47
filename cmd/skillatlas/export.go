package main

import "github.com/spf13/cobra"

func newExportCommand() *cobra.Command {
	var sources sourceFlags
	cmd := &cobra.Command{
		Use:     "export [SOURCE...]",
		Short:   "Print the whole inventory as JSON",
		Example: `  skillatlas export | jq -r '.items[] | select(.status == "ignored") | .path'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			snapshot, err := sources.buildSnapshot(cmd, args)
			if err != nil {
				return err
			}
			return writeJSON(cmd, snapshot.Export)
		},
	}
	sources.addSourceFlags(cmd)
	addVerdictsFlag(cmd)
	addUsageFlag(cmd)
	return cmd
}
