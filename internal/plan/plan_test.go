package plan

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func file(path, text string) string { return "-- " + path + " --\n" + text + "\n" }

func definition(path, head, body string) string { return file(path, "---\n"+head+"\n---\n"+body) }

func skill(name, description, body string) string {
	return definition(".claude/skills/"+name+"/SKILL.md", "description: "+description, body)
}

func steps(subject string) (body string) {
	for step := range 10 {
		body += fmt.Sprintf("%d. Take step %d of the %s, and note what it gives.\n", step+1, step, subject)
	}
	return body
}

func manual(name, body string) string {
	return definition(".claude/commands/"+name+".md", "description: Starts the "+name+" routine.\ndisable-model-invocation: true", body)
}

func TestLongNamesAreCountedInsteadOfListed(t *testing.T) {
	long := strings.Repeat("x", 40)
	for want, names := range map[string][]string{
		"a, b, c and 2 more":         {"a", "b", "c", "d", "e"},
		long + "1 and 2 more":        {long + "1", long + "2", long + "3"},
		long + "1 and " + long + "2": {long + "1", long + "2"},
	} {
		testenv.Equal(t, "the list", listedBriefly(names), want)
	}
}

func snapshotOf(t *testing.T, usage string, archives ...string) *index.Snapshot {
	t.Helper()
	var options index.Options
	for _, archive := range archives {
		options.Sources = append(options.Sources, testenv.Repo(t, archive))
	}
	if usage != "" {
		options.Usage = filepath.Join(t.TempDir(), "uses.csv")
		if err := os.WriteFile(options.Usage, []byte(usage), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := index.Build(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantActions(t *testing.T, actions []Action, want ...string) {
	t.Helper()
	var got []string
	fits := len(actions) == len(want)
	for i, action := range actions {
		got, fits = append(got, action.Message), fits && strings.HasPrefix(action.Message, want[i])
	}
	if !fits {
		t.Fatalf("actions are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

var (
	migrate = skill("migrate", "Plan and run a database migration with a rollback.", steps("migration"))
	invoice = skill("invoice", "Send the month's invoices to customers.", steps("billing"))
	alike   = skill("pr-review", "Review a pull request for bugs, security issues and missing tests.", "Read the diff.") +
		skill("check-pr", "Review the pull request and report bugs and missing tests.", "Open it, and comment.")
	broken = file(".claude/settings.json", "{,}")
)

func TestWhatIsToBeDone(t *testing.T) {
	var mirrors, long string
	for _, job := range []string{"apply", "archive", "explore", "propose", "sync"} {
		mirrors += skill("spec-"+job, "Use to "+job+" a change of the specification.", steps(job)) + manual("ops/"+job, steps(job))
	}
	for _, subject := range []string{"invoices", "pixels", "tyres", "violins", "glaciers", "recipes"} {
		long += skill(subject, strings.Repeat("About "+subject+". ", 90), "Go.")
	}
	inPlugin := func(name, body string) string {
		return file(name+"/.claude-plugin/plugin.json", `{"name": "`+name+`"}`) +
			definition(name+"/skills/migrate/SKILL.md", "description: Plan a database migration.", body+"Run /"+name+":migrate again.")
	}
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"nothing":               {migrate + invoice, nil},
		"no action for a guess": {alike + broken, []string{"Fix .claude/settings.json"}},
		"mirrored commands":     {mirrors, []string{"Merge the commands ops:apply, ops:archive, ops:explore and 2 more in"}},
		"manual duplicates":     {manual("ship", steps("release")) + manual("publish", steps("release")), []string{"Merge the command"}},
		"siblings": {manual("deploy-web", steps("rollout")+"Build the web bundle and upload it to the edge.") +
			manual("deploy-api", steps("rollout")+"Build the image and push it to the registry."), nil},
		"one text on two models": {strings.ReplaceAll(manual("ship-fast", steps("release")), "routine.", "routine.\nmodel: haiku") +
			manual("ship", steps("release")), nil},
		"copies that ship apart": {inPlugin("kit", steps("migration")) + inPlugin("box", steps("migration")), nil},
		"drifted copies": {inPlugin("kit", steps("migration")) + inPlugin("box", steps("migration")+"Take a backup first.\n"),
			[]string{"Make the 2 copies of the skill box:migrate the same again: they differ between box/ and kit/"}},
		"over the budget": {long, []string{"Shorten the description of"}},
		"a subfolder over the budget": {strings.ReplaceAll(long, "-- .claude", "-- web/.claude") + migrate,
			[]string{"Shorten the description of"}},
		"a broken call": {migrate + manual("ship", "1. Invoke the `note-writer` skill."),
			[]string{"Correct the call from the command ship to note-writer, or install"}},
		"unrelated duplicates": {migrate + invoice + manual("migrate-db", steps("migration")) + manual("invoice-all", steps("billing")) +
			manual("one", "Go.") + manual("two", "Stop."), []string{"Merge the command", "Merge the command"}},
		"one rule in many files": {
			strings.ReplaceAll(migrate+invoice+skill("audit", "Audit the ledger.", "Add it up."), "\n---\n1", "\ntools: Read\n---\n1") +
				definition(".claude/skills/paint/SKILL.md", "description: Paint a wall.\ntools: Read", "Paint."), []string{"Fix the skills "}},
		"a fixture": {migrate + strings.ReplaceAll(alike+broken, "-- .claude", "-- tests/fixtures/x/.claude"), nil},
	} {
		t.Run(name, func(t *testing.T) { wantActions(t, Of(snapshotOf(t, "", c.archive)), c.want...) })
	}
}

func TestAMergeKeepsWhatIsCalledAndNamesTheCallersOfTheRest(t *testing.T) {
	calls := func(caller, name string) string { return manual(caller, "1. Invoke the `"+name+"` skill.") }
	s := snapshotOf(t, "", migrate+strings.Replace(migrate, "/migrate/", "/db-migrate/", 1)+file("CODEOWNERS", "* @acme/data")+
		calls("one", "db-migrate")+calls("two", "db-migrate")+calls("three", "migrate"))
	wantActions(t, Of(s), "Merge the skill migrate into the skill db-migrate")
	action := Of(s)[0]
	if got := fmt.Sprint(namesOf(s, action.Keep), namesOf(s, action.Callers), action.Owners); got != "[db-migrate] [three] [@acme/data]" ||
		action.TokensSaved == 0 || !strings.Contains(action.Why, "called by more") {
		t.Errorf("got %s in %+v", got, action)
	}
}

func TestOnlyRecordsOfUseRetireAnything(t *testing.T) {
	archive := migrate + invoice + skill("audit", "Audit the ledger.", "Add it up.") + manual("ship", "1. Invoke the `migrate` skill.")
	wantActions(t, Of(snapshotOf(t, "", archive)))
	wantActions(t, Of(snapshotOf(t, "name,count\nship,4\naudit,1\n", archive)), "Remove the skill invoice:")
}

func TestFiltersPickAnOwnersActions(t *testing.T) {
	actions := Of(snapshotOf(t, "", broken+file(".mcp.json", "{,}")+file("CODEOWNERS", "/.claude/ @Acme/Web")))
	wantActions(t, Filter{Owner: "acme/web"}.Apply(actions).Actions, "Fix .claude/settings.json")
	wantActions(t, Filter{Owner: Unowned}.Apply(actions).Actions, "Fix .mcp.json")
	wantActions(t, Filter{Repo: "other"}.Apply(actions).Actions)
}

func TestRepositoryTextStaysText(t *testing.T) {
	const name = "=SUM(1);+2 @all ![x](y)"
	s := snapshotOf(t, "", definition(".claude/agents/a.md", fmt.Sprintf("name: %q\ndescription: Sorts mail.\nallowed-tools: Read", name), "Sort.")+
		file("CODEOWNERS", "* @acme/data"))
	var table, page strings.Builder
	plan := Filter{}.Apply(Of(s))
	if CSV(&table, s, plan) != nil || Markdown(&page, s, plan) != nil {
		t.Fatal("the plan cannot be written")
	}
	rows, err := csv.NewReader(strings.NewReader(table.String())).ReadAll()
	if err != nil || len(rows) != 2 || rows[1][4] != "'@acme/data" || rows[1][6] != "'=SUM(1);'+2 @all ![x](y)" {
		t.Errorf("rows %q: %v", rows, err)
	}
	for i, part := range strings.Split(page.String(), "`") {
		if i%2 == 0 && strings.ContainsAny(part, "@![") {
			t.Errorf("outside a code span: %q", part)
		}
	}
}

func TestAnOwnersSpellingsCountAsOne(t *testing.T) {
	plan := Filter{}.Apply([]Action{{Owners: []string{"@Web", "web"}}, {Owners: []string{"@web"}}})
	if got := fmt.Sprint(plan.Owners); got != "[{@Web 2}]" {
		t.Errorf("owners: %s", got)
	}
}

func TestRivalsOfOneNameAreToldApart(t *testing.T) {
	got := rivalNames([]*model.Item{
		{Kind: model.Skill, Name: "setup"}, {Kind: model.Command, Name: "setup"}, {Kind: model.Skill, Name: "usage"},
		{Kind: model.Agent, Name: "aide", Path: "a.md"}, {Kind: model.Agent, Name: "aide", Path: "b.md"},
	})
	if got != "the command setup, usage, aide in a.md and aide in b.md" {
		t.Errorf("the rivals are %q", got)
	}
}

func TestAnEmptyPlanSaysWhatItLeavesOut(t *testing.T) {
	s := snapshotOf(t, "", alike+skill("helper", "Helps with stuff.", "Go.")+
		file(".claude/settings.json", `{"enabledPlugins": {"kit@shop": true}}`)+strings.ReplaceAll(migrate, "-- .claude", "-- tests/fixtures/x/.claude"))
	plan, err := Filter{}.Answer(t.Context(), s)
	testenv.Must(t, err)
	var page strings.Builder
	testenv.Must(t, Markdown(&page, s, plan))
	for _, want := range []string{Nothing + " This covers 3 items.", "2 places that", "1 possible conflict that", "note", "`--usage`"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("%q is not in\n%s", want, &page)
		}
	}
}

func TestAPromisedCutBringsTheListingWithinItsBudget(t *testing.T) {
	for _, word := range []string{"word ", "汉字汉字 "} {
		texts := map[string]string{}
		for i := range 4 {
			texts[fmt.Sprint(strings.Repeat("long-name-", 5), i)] = fmt.Sprint(i, strings.Repeat(word, 280), "end")
		}
		promises := 0
		for budget := 0.0015; budget < 0.007; budget += 0.0005 {
			build := func(cut []string) *index.Snapshot {
				archive := file(".claude/settings.json", fmt.Sprintf(`{"skillListingBudgetFraction": %.4f}`, budget))
				for name, text := range texts {
					if slices.Contains(cut, name) {
						text = string([]rune(text)[:targetChars])
					}
					archive += skill(name, text, "Go.")
				}
				return snapshotOf(t, "", archive)
			}
			s := build(nil)
			for _, action := range (Filter{Type: Shorten}).Apply(Of(s)).Actions {
				if strings.Contains(action.Why, "Cutting these to") {
					promises++
					wantActions(t, Filter{Type: Shorten}.Apply(Of(build(namesOf(s, action.Items)))).Actions)
				}
			}
		}
		if promises == 0 {
			t.Errorf("no cut of %q is promised to suffice", word)
		}
	}
}

func TestDriftedCopiesShareAnActionOnlyInAMirror(t *testing.T) {
	copies := func(plugin, more string, own ...string) string {
		archive := file(plugin+"/.claude-plugin/plugin.json", `{"name": "`+plugin+`"}`)
		for _, name := range append(own, "migration", "billing") {
			archive += definition(plugin+"/skills/"+name+"/SKILL.md", "description: Does the "+name+" for a customer.", steps(name)+more)
		}
		return archive
	}
	wantActions(t, Of(snapshotOf(t, "", copies("kit", "")+copies("box", "Take a backup first."))),
		"Make the copies of the skills box:billing and box:migration the same")
	wantActions(t, Of(snapshotOf(t, "", copies("kit", "", "tyres", "violins")+copies("box", "Take a backup first.", "glaciers", "pixels"))),
		"Make the 2 copies", "Make the 2 copies")
}

func TestARemovalListsTheScriptsThatNameItsItem(t *testing.T) {
	s := snapshotOf(t, "name,count\nmigrate,4\n", migrate+invoice+file(".github/workflows/bill.yml", "run: claude -p /invoice"))
	listing, err := Query{}.Answer(t.Context(), s)
	testenv.Must(t, err)
	wantActions(t, listing.Actions, "Remove the skill invoice:")
	testenv.Equal(t, "mentions", fmt.Sprint(placesOf(listing.Actions[0].Mentions)), "[repo/.github/workflows/bill.yml:1]")
	testenv.Equal(t, "mentions on the overview, which does not search", len(Of(s)[0].Mentions), 0)
}
