package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/internal/edit"
)

func newRenameCommand() *cobra.Command {
	var (
		sources sourceFlags
		write   bool
		repo    string
	)
	cmd := &cobra.Command{
		Use:   "rename OLD NEW [FOLDER]",
		Short: "Rename a skill, an agent, a command or a plugin, with all that refers to it",
		Long: `Rename a skill, an agent, a command or a plugin, with all that refers to it.

OLD is its name, its path or its id. The patch goes to standard output, unless
--write applies it. The lines that keep the old name go to standard error.`,
		Example: `  skillatlas rename notes meeting-notes | git apply
  skillatlas rename --write kit:critic design-critic`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 || len(args) > 3 {
				return fmt.Errorf("rename needs the old and the new name, and takes one folder. Usage: %s", cmd.UseLine())
			}
			return nil
		},
	}
	addVerdictsFlag(cmd)
	cmd.Flags().BoolVar(&write, "write", false, "change the files instead of printing a patch")
	cmd.Flags().StringVar(&repo, "repo", "", "in a folder of repositories, look for OLD in this one only")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := sources.buildSnapshot(cmd, append(args[2:], ".")[:1])
		if err != nil {
			return err
		}
		query, err := edit.RenameByName(snapshot, args[0], args[1], repo)
		if err != nil {
			return err
		}
		rename, err := query.Answer(cmd.Context(), snapshot)
		if err != nil {
			return err
		}
		printCautions(cmd, rename.Cautions)
		dir := snapshot.Repo(rename.Item.Repo).Dir
		switch {
		case len(rename.Objections) > 0:
			err = objectionsError(rename)
		case write && dir == "":
			err = errors.New("--write needs a folder, not a URL")
		case write:
			err = rename.Patch.Write(dir)
		case !rename.Applies:
			err = errors.New("the patch is not printed, since it would show a private file or a value that may be secret; apply it with --write")
		default:
			_, err = fmt.Fprint(cmd.OutOrStdout(), rename.Diff)
		}
		if err != nil {
			return err
		}
		t := newTerminalWriter(cmd.ErrOrStderr())
		t.printLine("%s the %s %s to %s, in %s.", display.Either(write, "Renamed", "This patch renames"), rename.Item.Kind,
			t.applyStyle(bold, rename.Item.Name), t.applyStyle(bold, rename.To), display.Counted(rename.Files, "file"))
		t.printLeftovers(rename.Item.Repo, rename.Leftovers)
		return t.Flush()
	}
	return cmd
}

func objectionsError(rename edit.Rename) error {
	message := rename.Item.Name + " is not renamed, since the result would be worse:"
	for _, objection := range rename.Objections {
		message += "\n  " + objection.String()
	}
	return errors.New(message)
}

// printLeftovers quotes the lines that need a look. The others can be thousands, so it gives only their numbers.
func (t *terminalWriter) printLeftovers(home string, rest edit.Leftovers) {
	numbers := ""
	for i, line := range rest.Left {
		if i == 0 || line.Why != rest.Left[i-1].Why {
			t.printLine("\n%s", t.applyStyle(bold, "Left as it is. "+line.Why.Title()+":"))
		}
		if line.Why != edit.PlainWord {
			t.printNamingLine(home, line.Line)
			continue
		}
		numbers += "," + strconv.Itoa(line.Line.Line)
		if i+1 == len(rest.Left) || rest.Left[i+1].Path != line.Path {
			t.printLine("  %s", t.applyStyle(faint, line.Path+":"+numbers[1:]))
			numbers = ""
		}
	}
	if len(rest.Elsewhere) > 0 {
		t.printLine("\n%s", t.applyStyle(bold, "Other repositories must change these lines:"))
	}
	for _, line := range rest.Elsewhere {
		t.printNamingLine(home, line)
	}
	t.printUnsearched(home, rest.Unsearched, len(rest.Unsearched))
}
