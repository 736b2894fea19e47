// Command skillatlas indexes the Claude Code extensions of repositories, and
// serves a dashboard over them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	exitCheckFailed = 1
	exitBadInput    = 2
)

var errCheckFailed = errors.New("check failed")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	err := rootCommand().ExecuteContext(ctx)
	switch {
	case errors.Is(err, errCheckFailed):
		os.Exit(exitCheckFailed)
	case err != nil:
		fmt.Fprintln(os.Stderr, "skillatlas:", plainLines(err.Error()))
		os.Exit(exitBadInput)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "skillatlas",
		Short:         "Browse, search and check the Claude Code extensions of your repositories",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(os.Stdout)
	root.AddCommand(serveCommand(), searchCommand(), checkCommand(), similarCommand(), graphCommand(), exportCommand())
	return root
}

// needs checks that a command's first argument is there.
func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs %s. Usage: %s", cmd.Name(), what, cmd.UseLine())
		}
		return nil
	}
}
