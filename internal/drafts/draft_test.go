package drafts_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

var existing = testenv.TimeSkill + testenv.Invoices +
	testenv.Command("release", "Tags a version and publishes it to the registry.", testenv.Manual, "Sign the tarball with the hardware token.") +
	testenv.Skill("ops/rotate-keys", "Rotates signing keys without downtime.")

func neighbourNames(list []drafts.Neighbour) string {
	return testenv.ListOf(list, func(n drafts.Neighbour) string { return n.Name })
}

func TestDraftVerdicts(t *testing.T) {
	_, s := indextest.Live(t, existing, testenv.Invoices)
	for _, c := range []struct{ text, summary, conflicts string }{
		{"Export unpaid invoices to a spreadsheet", "Reuse the skill invoices", "invoices"},
		{"Tag a version and publish it to the registry", "Reuse the command release", ""},
		{"---\n" + testenv.Manual + "\ndescription: " + testenv.TellsTime + "\n---\n", "Reuse the skill time-skill", ""},
		{"Rotate signing keys", "Consider mending the skill rotate-keys", ""},
		{"Feed the office goldfish and clean its aquarium", "Nothing is close", ""},
	} {
		check, err := drafts.Check(s, drafts.Draft{Text: c.text})
		testenv.Must(t, err)
		testenv.Contains(t, check.Summary, c.summary)
		testenv.Equal(t, c.text, neighbourNames(check.Conflicts), c.conflicts)
	}
}

func TestOnlyNeighboursWorthReadingAreShown(t *testing.T) {
	_, s := indextest.Live(t, existing)
	for text, want := range map[string]string{
		"Export unpaid invoices to a spreadsheet, one version at a time": "invoices",
		"Feed the office goldfish and clean its aquarium":                "",
	} {
		check, err := drafts.Check(s, drafts.Draft{Text: text})
		testenv.Must(t, err)
		testenv.Equal(t, text, neighbourNames(check.Nearest), want)
	}
}

func TestATimesheetDoesNotRepeatTellingTheTime(t *testing.T) {
	_, s := indextest.Live(t, existing)
	const fills = "Fills in my weekly timesheet with the time spent on each project."
	check, err := drafts.Check(s, drafts.Draft{Text: fills})
	testenv.Must(t, err)
	testenv.Equal(t, "a sentence is told to reuse", check.Verdict == drafts.Reuse, false)

	whole := "---\nname: timesheet\ndescription: " + fills + "\n---\nAdd up the hours, and send them to payroll."
	check, err = drafts.Check(s, drafts.Draft{Text: whole})
	testenv.Must(t, err)
	testenv.Equal(t, "a whole draft", check.Verdict, drafts.Write)
}

func TestADraftsBodyIsRead(t *testing.T) {
	_, s := indextest.Live(t, existing)
	const head = "---\nname: month-end\ndescription: Chases debtors.\n---\n"
	for body, want := range map[string]string{"": "", "Query the billing ledger, and export the unpaid invoices to a spreadsheet.": "invoices"} {
		check, err := drafts.Check(s, drafts.Draft{Text: head + body})
		testenv.Must(t, err)
		testenv.Equal(t, "nearest", neighbourNames(check.Nearest), want)
		testenv.Equal(t, "is new", check.Verdict == drafts.Write, want == "")
	}
}

func TestAJobThatOnlyABodyDoesIsFound(t *testing.T) {
	_, s := indextest.Live(t, existing)
	check, err := drafts.Check(s, drafts.Draft{Text: "Sign the tarball with the hardware token"})
	testenv.Must(t, err)
	testenv.Contains(t, neighbourNames(check.Nearest), "release")
}

func TestADraftIsReadAsItsAuthorMeantIt(t *testing.T) {
	const head = "---\nname: bills\ndescription: Exports unpaid invoices to a spreadsheet.\n"
	_, s := indextest.Live(t, existing)
	for _, c := range []struct{ text, read, problem string }{
		{head + "---\nBody.", "skill bills", ""},
		{"\uFEFF" + strings.ReplaceAll(head+"---\n", "\n", "\r\n"), "skill bills", ""},
		{"```markdown\n" + head + "---\n```\n", "skill bills", ""},
		{strings.ReplaceAll(head, " ", "\u00a0") + "---\n", "skill bills", "Line "},
		{head + "maxTurns: 3\n---\n", "agent bills", ""},
		{"\n\n" + head + "---\n", "skill bills", "Line 3: The frontmatter opens on line 3"},
		{head + "model: \"haiku\n---\nBody.", "skill ", "Line 4: The frontmatter cannot be parsed"},
	} {
		check, err := drafts.Check(s, drafts.Draft{Text: c.text})
		testenv.Must(t, err)
		testenv.Equal(t, c.text, string(check.Kind)+" "+check.Name, c.read)
		testenv.Equal(t, "description", check.Description, "Exports unpaid invoices to a spreadsheet.")
		testenv.Contains(t, strings.Join(check.Problems, " "), c.problem)
		testenv.Equal(t, "has problems", len(check.Problems) > 0, c.problem != "")
	}
}

func TestNameClashes(t *testing.T) {
	_, s := indextest.Live(t, existing)
	for draft, want := range map[drafts.Draft]string{
		{Name: "/release"}:                    "A command in one already answers to release.",
		{Name: "help"}:                        "/help is a built-in command.",
		{Name: "Explore", Kind: model.Agent}:  "Explore is a built-in agent, which this one would replace.",
		{Name: "invoices", Kind: model.Agent}: "",
		{Name: "rotate-keys"}:                 "",
	} {
		draft.Text = "Feeds the goldfish."
		check, err := drafts.Check(s, draft)
		testenv.Must(t, err)
		testenv.Equal(t, draft.Name, testenv.ListOf(check.Clashes, func(c drafts.Clash) string { return c.Message }), want)
	}
}

func TestASavedDraftIsNotItsOwnRival(t *testing.T) {
	_, s := indextest.Live(t, existing)
	item := s.Item(indextest.ID(t, s, "invoices"))
	check, err := drafts.Check(s, drafts.Draft{Text: item.Source, Name: item.Name, File: filepath.Join(s.Repos[0].Dir, item.Path)})
	testenv.Must(t, err)
	testenv.Equal(t, "verdict", check.Verdict, drafts.Write)
	testenv.Equal(t, "clashes", len(check.Clashes), 0)
}

func TestUnusableDraftsAreRefused(t *testing.T) {
	_, s := indextest.Live(t, existing)
	longest := strings.Repeat("word", drafts.MaxDraft/4)
	for draft, message := range map[drafts.Draft]string{
		{Text: " \n"}: "says nothing", {Text: "the and of?"}: "says nothing", {Text: "---\nname: a\n---\n"}: "says nothing",
		{Text: longest + "s"}: "256 KiB", {Text: "PK\x03\x04\x00\x00"}: "cannot be read", {Text: "Feeds fish.", Kind: model.Hook}: "kind",
	} {
		_, err := drafts.Check(s, draft)
		if !errors.Is(err, question.ErrInvalid) || !strings.Contains(err.Error(), message) {
			t.Errorf("%.30q: got %v, want %q", draft.Text, err, message)
		}
	}
	_, err := drafts.Check(s, drafts.Draft{Text: longest})
	testenv.Must(t, err)
}

func TestReusePrefersTheCopyThatLoads(t *testing.T) {
	const file = "/invoices/SKILL.md --\n---\nname: invoices\ndescription: Exports unpaid invoices to a spreadsheet.\n---\nQuery the ledger.\n"
	for _, c := range []struct{ files, path, ending string }{
		{"-- old" + file + "-- pay/.claude/skills" + file, "pay/.claude/skills/invoices/SKILL.md", "it seems to do this already."},
		{"-- old" + file + "-- older" + file, "old/invoices/SKILL.md", "loads none of its copies, so install one first."},
		{"-- old" + file, "old/invoices/SKILL.md", "does not load it where it is, so install it first."},
	} {
		_, s := indextest.Live(t, testenv.TimeSkill+c.files)
		check, err := drafts.Check(s, drafts.Draft{Text: "Export unpaid invoices to a spreadsheet"})
		testenv.Must(t, err)
		testenv.Equal(t, "the copy", check.Nearest[0].Path, c.path)
		testenv.Equal(t, check.Summary, strings.HasSuffix(check.Summary, c.ending), true)
	}
}
