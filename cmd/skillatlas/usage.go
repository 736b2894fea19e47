package main

import "github.com/spf13/cobra"

// addUsageFlag adds the --usage flag, for the commands that show how often items are used.
func addUsageFlag(cmd *cobra.Command) {
	cmd.Flags().String("usage", "", "read records of use from this `PATH`: a CSV, OpenTelemetry's JSON, or a folder of transcripts")
}
