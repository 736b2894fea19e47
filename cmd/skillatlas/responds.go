package main

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	testfile "github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

func newRespondsCommand() *cobra.Command {
	var (
		sources sourceFlags
		asJSON  bool
		asTest  bool
		folder  string
	)
	cmd := &cobra.Command{
		Use:   "responds QUERY [SOURCE...]",
		Short: "Estimate who responds to a request: a skill, an agent, a command or nobody",
		Example: `  skillatlas responds "what time is it?"
  skillatlas responds --in services/api "why is this query slow?"
  skillatlas responds --as-test "write the release notes"`,
		Args: requireArgument("a request"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return sources.runWithIndexedSources(cmd, args[1:], func(live *index.Live, snapshot *index.Snapshot) error {
				contextID, err := contextNamed(snapshot, folder)
				if err != nil {
					return err
				}
				found, err := triggers.RespondQuery{Request: args[0], Context: contextID}.Answer(cmd.Context(), snapshot)
				switch {
				case err != nil:
					return err
				case asJSON:
					return printJSON(cmd, found)
				case asTest:
					cmd.Print(testfile.Header + found.Test)
					return nil
				}
				return printResponders(newTerminalWriter(cmd.OutOrStdout()), shouldSuggestModelDownload(live), found)
			})
		},
	}
	sources.addSourceFlags(cmd)
	addModelFlag(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, as the API does")
	cmd.Flags().BoolVar(&asTest, "as-test", false, "print a test file that expects the likeliest responder")
	cmd.Flags().StringVar(&folder, "in", "", "ask in this `FOLDER` or plugin (default: the top folder with the most items)")
	cmd.MarkFlagsMutuallyExclusive("json", "as-test")
	return cmd
}

// contextNamed returns the id of the context that a folder or a plugin's name stands for. A repository's name may go before the folder.
func contextNamed(s *index.Snapshot, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	name = path.Clean(filepath.ToSlash(name))
	found := slices.DeleteFunc(slices.Clone(s.Contexts), func(c *model.Context) bool {
		return !slices.Contains([]string{c.ID, c.Name, c.Dir, path.Join(c.Repo, c.Dir)}, name)
	})
	if len(found) == 0 {
		return "", fmt.Errorf("--in: %q is no plugin, and no folder with extensions of its own", name)
	}
	if last := found[len(found)-1]; last.Repo != found[0].Repo {
		return "", fmt.Errorf("--in: several repositories have %q; name one, as in %s", name, path.Join(last.Repo, last.Dir))
	}
	return found[0].ID, nil
}

func printResponders(t *terminalWriter, hint bool, found triggers.Responders) error {
	if len(found.Candidates) == 0 {
		t.printLine("Nobody responds, so Claude would answer by itself. This is an estimate.")
		t.printModelDownloadHint(hint)
	} else {
		t.printLine("An estimate from names and descriptions, the likeliest first.")
	}
	if found.Note != "" {
		t.printLine("%s", t.applyStyle(yellow, found.Note))
	}
	for _, candidate := range found.Candidates {
		t.printLine("")
		t.printItemHeading(candidate.Ref)
		t.printSemanticMatchNote(candidate.ByMeaning)
		t.printLine("  %.0f%% match: %s", 100*candidate.Score, t.highlightMarkedSpans(candidate.Text))
	}
	if len(found.Apart) > 0 {
		t.printLine("\nThese match, but cannot start by themselves:")
	}
	for _, candidate := range found.Apart {
		t.printItemHeading(candidate.Ref)
		t.printLine("  %s", t.applyStyle(faint, candidate.Reason))
	}
	if found.Context != nil && len(found.Context.Absent) > 0 {
		t.printLine("\n%s", t.applyStyle(faint, "Enabled plugins that are not among the sources were not looked at."))
	}
	return t.Flush()
}
