package main

import (
	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

func newExportCommand() *cobra.Command {
	var sources sourceFlags
	cmd := &cobra.Command{
		Use:   "export [SOURCE...]",
		Short: "Print the whole inventory as JSON, or as a table for a README",
		Example: `  skillatlas export | jq -r '.items[] | select(.status == "ignored") | .path'
  skillatlas export --format markdown > EXTENSIONS.md`,
	}
	sources.addSourceFlags(cmd)
	addVerdictsFlag(cmd)
	addUsageFlag(cmd)
	format := addEnumFlag(cmd, "format", "how to print the inventory", "json", "markdown")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := sources.indexOptions(cmd, args)
		if err != nil {
			return err
		}
		asTable := format.value == "markdown"
		if asTable {
			if options.User {
				cmd.PrintErrln("--user has no effect: the table is made to be committed, so it holds nothing personal.")
			}
			options.User, options.Audience, options.SoleName = false, model.ForTeam, "this-repository"
		}
		snapshot, err := index.Build(cmd.Context(), options)
		if err != nil {
			return err
		}
		if asTable {
			return snapshot.ExportMarkdown(cmd.OutOrStdout())
		}
		return writeJSON(cmd, snapshot.Export)
	}
	return cmd
}
