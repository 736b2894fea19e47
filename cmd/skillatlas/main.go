// Command skillatlas indexes the Claude Code extensions of repositories, and
// serves a dashboard over them.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// The exit statuses of the skillatlas process.
const (
	exitCheckFailed = 1
	exitBadInput    = 2
)

var errCheckFailed = errors.New("check failed")

// version is set by a release build.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "dev")
	}
	return cmp.Or(version, "dev")
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	err := newRootCommand().ExecuteContext(ctx)
	switch {
	case errors.Is(err, errCheckFailed):
		os.Exit(exitCheckFailed)
	case err != nil:
		fmt.Fprintln(os.Stderr, "skillatlas:", printableLines(err.Error()))
		os.Exit(exitBadInput)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "skillatlas",
		Short: "Browse, search and check the Claude Code extensions of your repositories",
		Long: `Browse, search and check the Claude Code extensions of your repositories.

A SOURCE is a folder (the default is .), a folder of repositories, or a git URL
with an optional #ref. The exit status is 1 for a failed check, and 2 for wrong
usage or a source that cannot be read.`,
		Example: `  skillatlas serve --demo --open
  skillatlas search "release notes" ~/src
  skillatlas check --fail-on warning`,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(os.Stdout)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newServeCommand(), newSearchCommand(), newRespondsCommand(), newCheckCommand(), newSimilarCommand(), newGraphCommand(),
		newImpactCommand(), newCopiesCommand(), newRenameCommand(), newVetCommand(), newExportCommand(), newMCPCommand(),
		newTestCommand(), newJudgeCommand(), newDiffCommand(), newPlanCommand(), newFixCommand(), newSiteCommand(), newModelCommand())
	return root
}

// requireArgument makes a command fail with a usage message if it has no argument. what describes the missing argument.
func requireArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs %s. Usage: %s", cmd.Name(), what, cmd.UseLine())
		}
		return nil
	}
}
