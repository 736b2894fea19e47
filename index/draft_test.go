package index

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

var existing = timeSkill + invoices +
	commandFile("release", "Tags a version and publishes it to the registry.", manual, "Sign the tarball with the hardware token.") +
	skillFile("ops/rotate-keys", "Rotates signing keys without downtime.")

func neighbourNames(list []model.Neighbour) string {
	return listOf(list, func(n model.Neighbour) string { return n.Name })
}

func TestDraftVerdicts(t *testing.T) {
	live, s := liveOf(t, existing, invoices)
	for _, c := range []struct{ text, summary, conflicts string }{
		{"Export unpaid invoices to a spreadsheet", "Reuse the skill invoices", "invoices"},
		{"Tag a version and publish it to the registry", "Reuse the command release", ""},
		{"---\n" + manual + "\ndescription: " + tellsTime + "\n---\n", "Reuse the skill time-skill", ""},
		{"Rotate signing keys", "Consider mending the skill rotate-keys", ""},
		{"Feed the office goldfish and clean its aquarium", "Nothing is close", ""},
	} {
		check, err := live.CheckDraft(t.Context(), s, model.Draft{Text: c.text})
		must(t, err)
		contains(t, check.Summary, c.summary)
		equal(t, c.text, neighbourNames(check.Conflicts), c.conflicts)
	}
}

func TestOnlyNeighboursWorthReadingAreShown(t *testing.T) {
	live, s := liveOf(t, existing)
	for text, want := range map[string]string{
		"Export unpaid invoices to a spreadsheet, one version at a time": "invoices",
		"Feed the office goldfish and clean its aquarium":                "",
	} {
		check, err := live.CheckDraft(t.Context(), s, model.Draft{Text: text})
		must(t, err)
		equal(t, text, neighbourNames(check.Nearest), want)
	}
}

func TestATimesheetDoesNotRepeatTellingTheTime(t *testing.T) {
	live, s := liveOf(t, existing)
	const fills = "Fills in my weekly timesheet with the time spent on each project."
	check, err := live.CheckDraft(t.Context(), s, model.Draft{Text: fills})
	must(t, err)
	equal(t, "a sentence is told to reuse", check.Verdict == model.Reuse, false)

	whole := "---\nname: timesheet\ndescription: " + fills + "\n---\nAdd up the hours, and send them to payroll."
	check, err = live.CheckDraft(t.Context(), s, model.Draft{Text: whole})
	must(t, err)
	equal(t, "a whole draft", check.Verdict, model.Write)
}

func TestADraftsBodyIsRead(t *testing.T) {
	live, s := liveOf(t, existing)
	const head = "---\nname: month-end\ndescription: Chases debtors.\n---\n"
	for body, want := range map[string]string{"": "", "Query the billing ledger, and export the unpaid invoices to a spreadsheet.": "invoices"} {
		check, err := live.CheckDraft(t.Context(), s, model.Draft{Text: head + body})
		must(t, err)
		equal(t, "nearest", neighbourNames(check.Nearest), want)
		equal(t, "is new", check.Verdict == model.Write, want == "")
	}
}

func TestAJobThatOnlyABodyDoesIsFound(t *testing.T) {
	live, s := liveOf(t, existing)
	check, err := live.CheckDraft(t.Context(), s, model.Draft{Text: "Sign the tarball with the hardware token"})
	must(t, err)
	contains(t, neighbourNames(check.Nearest), "release")
}

func TestADraftIsReadAsItsAuthorMeantIt(t *testing.T) {
	const head = "---\nname: bills\ndescription: Exports unpaid invoices to a spreadsheet.\n"
	live, s := liveOf(t, existing)
	for _, c := range []struct{ text, read, problem string }{
		{head + "---\nBody.", "skill bills", ""},
		{"\uFEFF" + strings.ReplaceAll(head+"---\n", "\n", "\r\n"), "skill bills", ""},
		{"```markdown\n" + head + "---\n```\n", "skill bills", ""},
		{strings.ReplaceAll(head, " ", "\u00a0") + "---\n", "skill bills", "Line "},
		{head + "maxTurns: 3\n---\n", "agent bills", ""},
		{"\n\n" + head + "---\n", "skill bills", "Line 3: The frontmatter opens on line 3"},
		{head + "model: \"haiku\n---\nBody.", "skill ", "Line 4: The frontmatter cannot be parsed"},
	} {
		check, err := live.CheckDraft(t.Context(), s, model.Draft{Text: c.text})
		must(t, err)
		equal(t, c.text, string(check.Kind)+" "+check.Name, c.read)
		equal(t, "description", check.Description, "Exports unpaid invoices to a spreadsheet.")
		contains(t, strings.Join(check.Problems, " "), c.problem)
		equal(t, "has problems", len(check.Problems) > 0, c.problem != "")
	}
}

func TestNameClashes(t *testing.T) {
	live, s := liveOf(t, existing)
	for draft, want := range map[model.Draft]string{
		{Name: "/release"}:                    "A command in one already answers to release.",
		{Name: "help"}:                        "/help is a built-in command.",
		{Name: "Explore", Kind: model.Agent}:  "Explore is a built-in agent, which this one would replace.",
		{Name: "invoices", Kind: model.Agent}: "",
		{Name: "rotate-keys"}:                 "",
	} {
		draft.Text = "Feeds the goldfish."
		check, err := live.CheckDraft(t.Context(), s, draft)
		must(t, err)
		equal(t, draft.Name, listOf(check.Clashes, func(c model.Clash) string { return c.Message }), want)
	}
}

func TestASavedDraftIsNotItsOwnRival(t *testing.T) {
	live, s := liveOf(t, existing)
	item := s.Item(idOf(t, s, "invoices"))
	check, err := live.CheckDraft(t.Context(), s,
		model.Draft{Text: item.Source, Name: item.Name, File: filepath.Join(s.Repos[0].Dir, item.Path)})
	must(t, err)
	equal(t, "verdict", check.Verdict, model.Write)
	equal(t, "clashes", len(check.Clashes), 0)
}

func TestUnusableDraftsAreRefused(t *testing.T) {
	live, s := liveOf(t, existing)
	longest := strings.Repeat("word", model.MaxDraft/4)
	for draft, message := range map[model.Draft]string{
		{Text: " \n"}: "says nothing", {Text: "the and of?"}: "says nothing", {Text: "---\nname: a\n---\n"}: "says nothing",
		{Text: longest + "s"}: "256 KiB", {Text: "PK\x03\x04\x00\x00"}: "cannot be read", {Text: "Feeds fish.", Kind: model.Hook}: "kind",
	} {
		_, err := live.CheckDraft(t.Context(), s, draft)
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), message) {
			t.Errorf("%.30q: got %v, want %q", draft.Text, err, message)
		}
	}
	_, err := live.CheckDraft(t.Context(), s, model.Draft{Text: longest})
	must(t, err)
}
