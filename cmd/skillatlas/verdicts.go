package main

import "github.com/spf13/cobra"

// addVerdictsFlag adds the --verdicts flag, for the commands that show overlaps or calls.
func addVerdictsFlag(cmd *cobra.Command) {
	cmd.Flags().String("verdicts", "", "the `FILE` that holds a judge's verdicts on overlaps and calls")
}
