package main

import "github.com/spf13/cobra"

// registerVerdicts is for the commands that show overlaps.
func registerVerdicts(cmd *cobra.Command) {
	cmd.Flags().String("verdicts", "", "the `FILE` that holds a judge's verdicts on overlaps")
}

func verdictsFile(cmd *cobra.Command) string {
	if flag := cmd.Flag("verdicts"); flag != nil {
		return flag.Value.String()
	}
	return ""
}
