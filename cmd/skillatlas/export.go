package main

import (
	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
)

func exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export [SOURCE...]",
		Short: "Print the whole inventory as JSON",
		RunE: func(cmd *cobra.Command, args []string) error {
			snapshot, err := index.Build(cmd.Context(), index.Options{Sources: args})
			if err != nil {
				return err
			}
			return snapshot.Export(cmd.OutOrStdout())
		},
	}
}
