package main

import "github.com/spf13/cobra"

// registerVerdicts adds the --verdicts flag, for the commands that show overlaps.
func registerVerdicts(cmd *cobra.Command) {
	cmd.Flags().String("verdicts", "", "the `FILE` that holds a judge's verdicts on overlaps")
}
