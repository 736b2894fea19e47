package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/drafts"
)

func newSimilarCommand() *cobra.Command {
	var (
		sources sourceFlags
		asJSON  bool
		name    string
	)
	cmd := &cobra.Command{
		Use:   "similar FILE|- [SOURCE...]",
		Short: "Check a draft against what exists, before you write it",
		Example: `  echo "Write release notes from the commits" | skillatlas similar -
  skillatlas similar .claude/skills/new-one/SKILL.md . ~/src/platform`,
		Args: requireArgument("a file, or - for standard input"),
	}
	kind := addEnumFlag(cmd, "kind", "what the draft is (default: from its path or frontmatter)", "", "skill", "agent", "command")
	cmd.Flags().StringVar(&name, "name", "", "its name, where the draft has none")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, as the API does")
	sources.addSourceFlags(cmd)
	addModelFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		draft, err := readDraft(cmd.InOrStdin(), args[0])
		if err != nil {
			return err
		}
		draft.Name, draft.Kind = cmp.Or(name, draft.Name), cmp.Or(model.Kind(kind.value), draft.Kind)
		return sources.runWithIndexedSources(cmd, args[1:], func(live *index.Live, snapshot *index.Snapshot) error {
			check, err := drafts.Check(snapshot, draft)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(cmd, check)
			}
			return printDraftCheck(newTerminalWriter(cmd.OutOrStdout()), shouldSuggestModelDownload(live), check)
		})
	}
	return cmd
}

// readDraft reads a file, or for "-" standard input. A path within a
// conventional folder gives the draft its kind and name.
func readDraft(input io.Reader, file string) (drafts.Draft, error) {
	var draft drafts.Draft
	if file != "-" {
		opened, err := os.Open(file)
		if err != nil {
			return draft, err
		}
		defer func() { _ = opened.Close() }()
		absolute, _ := filepath.Abs(file)
		input, draft = opened, drafts.DraftAt(absolute)
	}
	data, err := io.ReadAll(io.LimitReader(input, drafts.MaxDraft+1))
	if err != nil {
		return draft, fmt.Errorf("the draft cannot be read: %w", err)
	}
	draft.Text = string(data)
	return draft, nil
}

// takesShown limits the tested requests that are printed.
const takesShown = 10

func printDraftCheck(t *terminalWriter, hint bool, check drafts.Result) error {
	t.printLine("%s", t.applyStyle(bold, check.Summary))
	warnings := slices.Clone(check.Problems)
	for _, clash := range check.Clashes {
		warnings = append(warnings, clash.Message)
	}
	for _, rival := range check.Conflicts {
		warnings = append(warnings, fmt.Sprintf("In %s it might conflict with the %s %s.", rival.Repo, rival.Kind, rival.Name))
	}
	for _, warning := range warnings {
		t.printLine("%s %s", t.applyStyle(yellow, "warning:"), display.Printable(warning))
	}
	for _, shift := range check.Takes[:min(len(check.Takes), takesShown)] {
		t.printLine("estimate: %s", display.Printable(fmt.Sprintf("%s (%s:%d)", shift.Taking(), shift.Path, shift.Line)))
	}
	if more := len(check.Takes) - takesShown; more > 0 {
		t.printLine("estimate: It might take %d more, which --json lists.", more)
	}
	t.printModelDownloadHint(hint)
	for _, near := range check.Nearest {
		t.printLine("")
		t.printItemHeading(near.Ref)
		t.printSemanticMatchNote(near.ByMeaning)
		t.printLine("  %s", t.highlightMarkedSpans(near.Text))
	}
	return t.Flush()
}
