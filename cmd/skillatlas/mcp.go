package main

import (
	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/web/mcp"
)

func newMCPCommand() *cobra.Command {
	var sources sourceFlags
	cmd := &cobra.Command{
		Use:     "mcp [SOURCE...]",
		Short:   "Let Claude look before it writes: an MCP server on standard input and output",
		Example: `  claude mcp add skillatlas -- skillatlas mcp`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := sources.indexOptions(cmd, args)
			if err != nil {
				return err
			}
			options.Follow = true
			return runWithLiveIndex(cmd, options, func(live *index.Live) error {
				go reportProgress(cmd.Context(), cmd.ErrOrStderr(), live)
				return mcp.Serve(cmd.Context(), live, cmd.Root().Version, options.Verdicts)
			})
		},
	}
	sources.addSourceFlags(cmd)
	addVerdictsFlag(cmd)
	addModelFlag(cmd)
	return cmd
}
