package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/impact"
)

func newImpactCommand() *cobra.Command {
	var (
		sources sourceFlags
		query   impact.Query
		asJSON  bool
		repo    string
	)
	cmd := &cobra.Command{
		Use:   "impact NAME [SOURCE...]",
		Short: "List every line that names an extension, before you rename or delete it",
		Long:  "List every line that names an extension, calls first. NAME is its name, its path or its id.",
		Example: `  skillatlas impact release-notes-agent
  skillatlas impact --use call --json kit:notes ~/src`,
		Args: requireArgument("the name of an extension"),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, as the API does")
	cmd.Flags().StringVar((*string)(&query.Use), "use", "", "list only these lines: call, may-call, declared, named, namesake, word or own")
	cmd.Flags().StringVar(&repo, "repo", "", "look for NAME in this repository only")
	sources.addSourceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		snapshot, err := sources.buildSnapshot(cmd, args[1:])
		if err != nil {
			return err
		}
		item, err := snapshot.Find(args[0], repo)
		if err != nil {
			return err
		}
		query.ID, query.Limit = item.ID, question.MaxLimit
		report, err := query.WithEveryLine(snapshot)
		switch {
		case err != nil:
			return err
		case asJSON:
			return printJSON(cmd, report)
		}
		return printImpact(newTerminalWriter(cmd.OutOrStdout()), item, report)
	}
	return cmd
}

func printImpact(t *terminalWriter, item *model.Item, report impact.Report) error {
	t.printItemHeading(item.Ref())
	if report.Clear {
		t.printLine("No other file that was searched names it. People and Claude may still use it: files cannot show that.")
	} else {
		t.printLine("It is named on %s outside its own files.", display.Counted(report.Lines.Elsewhere, "line"))
	}
	for i, line := range report.Lines.List {
		if i == 0 || line.Use != report.Lines.List[i-1].Use {
			t.printLine("\n%s", t.applyStyle(bold, line.Use.Title()))
		}
		t.printNamingLine(item.Repo, line)
	}
	if report.Total > report.Direct {
		t.printLine("\n%s", t.applyStyle(bold, "Indirect callers: "+display.Number(report.Total-report.Direct)))
	}
	for _, caller := range report.Callers {
		if caller.Distance > 1 {
			t.printLine("  %s", display.Printable(fmt.Sprintf("%s %s, through %s", caller.Kind, caller.Name, caller.Edge.Target)))
		}
	}
	t.printUnsearched(item.Repo, report.Unsearched, report.UnsearchedTotal)
	t.printLine("\n%s", t.applyStyle(faint, report.Covered))
	return t.Flush()
}

// pathFrom puts a repository's name before a path, unless it is the repository that the output is about.
func pathFrom(home, repo, path string) string {
	return display.Either(repo == home, path, repo+"/"+path)
}

func (t *terminalWriter) printNamingLine(home string, line impact.Line) {
	place := fmt.Sprintf("%s:%d", pathFrom(home, line.Repo, line.Path), line.Line)
	t.printLine("  %s  %s", t.applyStyle(faint, place), t.highlightMarkedSpans(line.Text))
}

func (t *terminalWriter) printUnsearched(home string, places []model.Unread, total int) {
	if total > 0 {
		t.printLine("\n%s", t.applyStyle(yellow, display.Counted(total, "place")+" could not be searched"))
	}
	for _, place := range places {
		t.printLine("  %s", display.Printable(pathFrom(home, place.Repo, place.Path)+": "+place.Reason))
	}
}
