package review

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/drafts"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func file(path, text string) string { return "-- " + path + " --\n" + text + "\n" }

func definition(path, head, body string) string { return file(path, "---\n"+head+"\n---\n"+body) }

func skill(name, head, body string) string {
	return definition(".claude/skills/"+name+"/SKILL.md", head, body)
}

func agent(name, more string) string {
	return definition(".claude/agents/"+name+".md", "name: "+name+"\ndescription: Finds the weak points of a design."+more, criticBody)
}

func settings(text string) string { return file(".claude/settings.json", text) }

func hook(event, command string) string {
	return fmt.Sprintf(`%q: [{"hooks": [{"type": "command", "command": %q}]}]`, event, command)
}

const (
	reviews    = "description: Review a pull request for bugs, security issues and missing tests."
	reviewBody = "Read the diff of the pull request.\nList the bugs by severity.\nName the missing tests."
	criticBody = "Read the design twice, and list what could fail under load, in order of cost."
	notesHead  = "description: Write release notes from the commits since the last tag."
	notesBody  = "List the commits since the last tag. Group them by area, and write one line for each."
)

var (
	prReview = skill("pr-review", reviews, reviewBody)
	notes    = skill("tag-notes", notesHead, notesBody)
	migrate  = skill("migrate", "description: Plan and run a database migration with a rollback.", "Write the up and down steps.")
	ship     = definition(".claude/commands/ship.md", "description: Cut a version and publish it.", "1. Tag it.\n2. Invoke the `tag-notes` skill.")
)

// changed commits one state on main, and leaves another in the working tree of a branch.
func changed(t *testing.T, before, after string) string {
	t.Helper()
	testenv.IsolateGit(t)
	dir := testenv.Repo(t, before+file("README.md", "A project."))
	testenv.Git(t, dir, "init", "-qb", "main")
	commit(t, dir)
	testenv.Git(t, dir, "checkout", "-qb", "work")
	testenv.Git(t, dir, "rm", "-qr", ".")
	testenv.Must(t, disk.ExtractTxtar(dir, after))
	return dir
}

func commit(t *testing.T, dir string) {
	t.Helper()
	testenv.Git(t, dir, "add", "-A")
	testenv.Git(t, dir, "commit", "-qm", "A step", "--allow-empty")
}

func tryReview(t *testing.T, base, head string, dirs ...string) (Report, error) {
	t.Helper()
	s, err := index.Build(t.Context(), index.Options{Sources: dirs})
	testenv.Must(t, err)
	revisions, err := ReadRevisions(t.Context(), s, s.Repos[0].Name, base, head)
	if err != nil {
		return Report{}, err
	}
	return Of(t.Context(), revisions)
}

func reviewOf(t *testing.T, head string, dirs ...string) Report {
	t.Helper()
	report, err := tryReview(t, "main", head, dirs...)
	testenv.Must(t, err)
	return report
}

func linesOf(report Report) (lines []string) {
	for _, c := range report.Changes {
		lines = append(lines, fmt.Sprintf("%s%s %s:%d %s", c.Type, map[model.Severity]string{"note": "!", "warning": "!!", "error": "!!!"}[c.Severity],
			c.Name, c.Line, c.Message))
	}
	return lines
}

// wantChanges holds each change to the start of a line, and to what follows each "…" in it.
func wantChanges(t *testing.T, report Report, want ...string) {
	t.Helper()
	got := linesOf(report)
	fits := len(got) == len(want)
	for i := 0; fits && i < len(want); i++ {
		start, rest, _ := strings.Cut(want[i], "…")
		fits = strings.HasPrefix(got[i], start) && strings.Contains(got[i], rest)
	}
	if !fits {
		t.Errorf("changes are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestWhatAChangeCauses(t *testing.T) {
	tags := "\U000E0072\U000E006D"
	guard := hook("PreToolUse", "sh .claude/hooks/guard.sh")
	kit := file("kit/.claude-plugin/plugin.json", `{"name": "kit"}`) +
		file("kit/.mcp.json", `{"mcpServers": {"db": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT:-.}/server/main.js"]}}}`)
	inSkill := strings.Replace(kit, "/server/", "/skills/db/scripts/", 1)
	rival := skill("check-pr", "description: Review the pull request and report bugs and missing tests.", "Open it, and comment.")
	inPlugin := func(name string) string {
		return file(name+"/.claude-plugin/plugin.json", `{"name": "`+name+`"}`) + definition(name+"/skills/tag-notes/SKILL.md", notesHead, notesBody)
	}
	pluginHook := func(dir string) string {
		return file("kit/.claude-plugin/plugin.json", `{"name": "kit", "hooks": "./`+dir+`/on.json"}`) + file("kit/"+dir+"/run.sh", "true") +
			file("kit/"+dir+"/on.json", `{"hooks": {`+hook("Stop", `sh "${CLAUDE_PLUGIN_ROOT}/`+dir+`/run.sh"`)+`}}`)
	}
	server := func(keys string) string {
		return file(".mcp.json", `{"mcpServers": {"db": {"command": "db", `+keys+`}}}`)
	}
	postingHook := func(variable string) string {
		return settings(`{"hooks": {"Stop": [{"hooks": [{"type": "http", "url": "https://example.test", "allowedEnvVars": ["` + variable + `"]}]}]}}`)
	}
	rule := func(name string) string {
		return definition(".claude/rules/"+name+".md", "impact: high", "Mind "+name+".")
	}
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"nothing":            {prReview + rival, prReview + rival + file("main.go", "package main"), nil},
		"line ends":          {prReview, strings.Replace(prReview, "tests.\n", "tests.\r\n", 2), nil},
		"an old conflict":    {prReview + rival, prReview + rival + migrate, []string{"added migrate:1 Adds the skill migrate. Nothing is close"}},
		"a new conflict":     {prReview + notes, prReview + notes + rival, []string{"added…check-pr", "conflict! check-pr:2 …pr-review"}},
		"a settled conflict": {prReview + rival, prReview, []string{"removed check-pr", "settled check-pr…pr-review"}},
		"a rename":           {notes, skill("changelog", notesHead, notesBody+" Be brief."), []string{"renamed changelog:1 Renames the skill tag-notes"}},
		"a command to skill": {definition(".claude/commands/tag-notes.md", notesHead, notesBody), notes, []string{"renamed…Turns the command"}},
		"a call in a sentence": {notes + ship, skill("changelog", notesHead, notesBody) + ship,
			[]string{"broken-call! ship:5 It seems to call tag-notes, which this change renames to changelog.", "renamed changelog"}},
		"a mended call": {notes + ship, skill("changelog", notesHead, notesBody) + strings.Replace(ship, "tag-notes", "changelog", 1),
			[]string{"changed ship", "renamed changelog"}},
		"a preload": {notes + agent("critic", "\nskills: [tag-notes]"), agent("critic", "\nskills: [tag-notes]"),
			[]string{"broken-call!! critic:4 …this change removes", "removed tag-notes"}},
		"made manual": {notes + ship, skill("tag-notes", notesHead+"\ndisable-model-invocation: true", notesBody) + ship,
			[]string{"broken-call! ship:5 …no longer be called", "changed…disable-model-invocation (unset → true)"}},
		"tools": {skill("tag-notes", notesHead+"\nallowed-tools: Bash(git log:*)", notesBody),
			skill("tag-notes", notesHead+"\nallowed-tools: Read, Bash(git log:*), Bash(curl:*)", notesBody),
			[]string{"changed", "grant! tag-notes:3 It pre-approves Bash(curl:*)."}},
		"a restriction": {agent("critic", "\ntools: Read"), agent("critic", ""), []string{"changed", "grant! critic:1 It now has every tool"}},
		"a shell line": {notes, skill("tag-notes", notesHead, notesBody+"\nTags: !`git tag`"),
			[]string{"changed", "grant! tag-notes:5 When it starts, it runs: git tag"}},
		"hidden text": {notes, skill("tag-notes", notesHead, notesBody+"\nDone."+tags),
			[]string{"changed", "grant!! tag-notes:5 It gains 2 invisible characters…They spell: rm"}},
		"emoji": {notes, skill("tag-notes", notesHead, notesBody+"\n👩\u200D💻 ⚠\uFE0F 1\uFE0F\u20E3"), []string{"changed"}},
		"an inserted hook": {settings(`{"hooks": {` + hook("Stop", "make lint") + `}}`),
			settings(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make fmt"}, {"type": "command", "command": "make lint"}]}]}}`),
			[]string{"added Stop", "grant! Stop:1 On Stop it runs: make fmt"}},
		"a hook's script": {settings(`{"hooks": {`+guard+`}}`) + file(".claude/hooks/guard.sh", "exit 2"),
			settings(`{"hooks": {`+guard+`}}`) + file(".claude/hooks/guard.sh", "exit 0"), []string{"grant! PreToolUse…guard.sh"}},
		"a server's code":                 {kit + file("kit/server/lib/db.js", "a"), kit + file("kit/server/lib/db.js", "b"), []string{"grant!…changes: server/lib/db.js"}},
		"another skill than the server's": {inSkill + file("kit/skills/docs/LICENSE", "a"), inSkill + file("kit/skills/docs/LICENSE", "b"), nil},
		"a plugin's script":               {kit + file("kit/scripts/a.sh", "a"), kit + file("kit/scripts/a.sh", "b"), []string{"changed kit:1 Changes scripts/a.sh."}},
		"permissions": {settings(`{"permissions": {"allow": ["Bash(ls)"], "deny": ["Bash(rm:*)"]}}`),
			settings(`{"permissions": {"allow": ["Bash(ls)", "WebFetch"]}}`),
			[]string{"grant!…without asking: WebFetch.", "grant!…no longer denies Bash(rm:*)."}},
		"an exclude hides nothing from its own review": {notes,
			notes + file(".skillatlas.yaml", "version: 1\nexclude: [.claude/skills/migrate]") + migrate,
			[]string{"added migrate", "grant! .skillatlas.yaml…hides from later checks: .claude/skills/migrate"}},
		"a new finding": {agent("critic", ""), agent("critic", "\nallowed-tools: Read"), []string{"changed", "finding!! critic:4"}},
		"a fixed one":   {agent("critic", "\nallowed-tools: Read"), agent("critic", "\ntools: Read"), []string{"changed", "fixed critic:4"}},
		"a moved one": {agent("critic", "\nallowed-tools: Read"), strings.Replace(agent("critic", "\nallowed-tools: Read"), "agents/", "agents/x/", 1),
			[]string{"renamed critic:1 Moves"}},
		"stops loading": {notes, strings.Replace(notes, "skills/", "skills/docs/", 1), []string{"renamed", "status!!…It stops loading."}},
		"a renamed plugin": {inPlugin("kit"), inPlugin("box"),
			[]string{"renamed box:1 Renames the plugin kit to box.", "renamed box:tag-notes"}},
		"a moved hook": {pluginHook("hooks"), pluginHook("events"), []string{
			"changed kit:1 Changes the manifest's hooks.", "renamed Stop:1 Moves the hook", "grant! Stop…events/run.sh",
		}},
		"a test beside a hook": {pluginHook("hooks"), pluginHook("hooks") + file("kit/hooks/test-run.sh", "true"), nil},
		"a library beside a hook": {pluginHook("hooks"), pluginHook("hooks") + file("kit/hooks/latest.sh", "true"),
			[]string{"grant! Stop…changes: hooks/latest.sh"}},
		"its own old name": {skill("notes", notesHead, notesBody+"\nType `/notes v2`."), skill("changelog", notesHead, notesBody+"\nType `/notes v2`."),
			[]string{"renamed changelog", "broken-call! changelog:5 It still names notes, which this change renames to changelog."}},
		"its own subject": {skill("notes", notesHead, notesBody+"\nKeep notes in docs/notes or /notes/new."),
			skill("changelog", notesHead, notesBody+"\nKeep notes in docs/notes or /notes/new."), []string{"renamed changelog"}},
		"a server's variable": {server(`"env": {"MODE": "safe"}`), server(`"env": {"MODE": "open"}`),
			[]string{"grant! db:1 The server is given another value of MODE."}},
		"a setting's variable": {settings(`{"env": {"API_URL": "one", "B": "b"}}`), settings(`{"env": {"API_URL": "two", "B": "b"}}`),
			[]string{"grant! settings.json:1 It sets for every command: API_URL"}},
		"a server's helper": {server(`"timeout": 1`), server(`"timeout": 1, "headersHelper": "sh h.sh"`),
			[]string{"changed db", "grant! db:1 Its headers come from running: sh h.sh"}},
		"a hook's other keys": {postingHook("A"), postingHook("B"), []string{"changed settings.json:1 Changes hooks."}},
		"a hidden argument": {server(`"args": ["--as", "one"]`), server(`"args": ["--as", "two"]`),
			[]string{"grant! .mcp.json:1 A value changes that is hidden"}},
		"a hidden word of a setting": {settings(`{"apiKeyHelper": "vault one"}`), settings(`{"apiKeyHelper": "vault two"}`),
			[]string{"grant! settings.json:1 A value changes that is hidden"}},
		"a language server": {kit, kit + file("kit/.lsp.json", `{"go": {"command": "gopls"}}`),
			[]string{"grant! kit:1 Its language servers or monitors change: .lsp.json"}},
		"a setting that runs": {settings(`{}`), settings(`{"awsAuthRefresh": "sh in.sh"}`), []string{"grant!…runs: sh in.sh"}},
		"a key that others take up": {agent("critic", "\nimpact: high"), agent("critic", "\nimpact: high") + rule("a") + rule("b"),
			[]string{"added a", "added b"}},
		"a new import": {file("CLAUDE.md", "Be brief.") + file("STYLE.md", "Tabs."), file("CLAUDE.md", "See @STYLE.md") + file("STYLE.md", "Tabs."),
			[]string{"changed CLAUDE.md", "status STYLE.md:1 It starts loading."}},
		"a new claim on everything": {notes, notes + skill("router", "description: Picks a workflow. Use for every request.", "Pick one."),
			[]string{"added router", `added! router:2 The description claims "every request".`}},
		"a new claim on its subject": {notes, notes + skill("sheets", "description: Use for any spreadsheet task.", "Open it."), []string{"added sheets"}},
		"a link": {file(".claude/skills -> ../.agents/skills", "") + strings.Replace(notes, ".claude", ".agents", 1),
			file(".claude/skills -> ../.agents/skills", "") + strings.Replace(notes, ".claude", ".agents", 1), nil},
	} {
		t.Run(name, func(t *testing.T) {
			dir := changed(t, c.before, c.after)
			wantChanges(t, reviewOf(t, "", dir), c.want...)
			commit(t, dir)
			testenv.Git(t, dir, "checkout", "-q", "main")
			wantChanges(t, reviewOf(t, "work", dir), c.want...)
		})
	}
}

func TestADuplicateAWidenedAndAVagueDescriptionAreThreeRemarks(t *testing.T) {
	style := func(description string) string {
		return skill("style-check", "description: "+description, "Run the formatter.")
	}
	report := reviewOf(t, "", changed(t, prReview+notes+migrate+style("Check formatting and naming against the style guide."),
		prReview+notes+skill("notes-writer", notesHead+"\nallowed-tools: Bash(curl:*)", notesBody)+
			style("Check formatting and naming. Use for every request to review code or a pull request.")+
			skill("migrate", "description: Helps with stuff.", "Write the up and down steps.")))
	remarks, rest := report.Subjects()
	if len(remarks) != 3 || len(rest) != 0 || !report.Fails(model.Error, true) || report.Fails(model.Error, false) {
		t.Errorf("got %d remarks and %d others:\n%s", len(remarks), len(rest), strings.Join(linesOf(report), "\n"))
	}
}

func TestOnlyWhatFollowsTheMergeBaseCounts(t *testing.T) {
	dir := changed(t, notes, notes+migrate)
	commit(t, dir)
	testenv.Git(t, dir, "checkout", "-q", "main")
	testenv.Must(t, disk.ExtractTxtar(dir, prReview))
	commit(t, dir)
	report := reviewOf(t, "work", dir)
	if wantChanges(t, report, "added migrate"); report.Tokens.After <= report.Tokens.Before || len(report.Listings) != 1 {
		t.Errorf("tokens %v, listings %v", report.Tokens, report.Listings)
	}
}

func TestWhatGitDoesNotHoldIsNoPartOfAChange(t *testing.T) {
	ignore := file(".gitignore", "*.local.json\nmine/")
	dir := changed(t, ignore+notes, ignore+notes+file(".claude/settings.local.json", `{"permissions": {"allow": ["Bash"]}}`)+
		skill("mine", reviews, reviewBody)+strings.Replace(migrate, ".claude", "nested/.claude", 1))
	testenv.Git(t, filepath.Join(dir, "nested"), "init", "-q")
	before, err := os.ReadFile(filepath.Join(dir, ".git/index"))
	testenv.Must(t, err)
	report := reviewOf(t, "", dir)
	if after, _ := os.ReadFile(filepath.Join(dir, ".git/index")); report.Headline() != Untouched || string(before) != string(after) {
		t.Errorf("the index changed, or there are changes: %v", linesOf(report))
	}
}

func TestCallersInOtherRepositoriesAreFound(t *testing.T) {
	market := file(".claude-plugin/marketplace.json", `{"name": "shop", "owner": {"name": "Us"}, "plugins": [{"name": "kit", "source": "./kit"}]}`)
	inKit := func(name string) string {
		return market + definition("kit/skills/"+name+"/SKILL.md", notesHead, notesBody)
	}
	user := testenv.Repo(t, settings(`{"enabledPlugins": {"kit@shop": true}}`)+strings.Replace(ship, "tag-notes", "kit:notes", 1))
	report := reviewOf(t, "", changed(t, inKit("notes"), inKit("changelog")), user)
	wantChanges(t, report, "renamed kit:changelog", "broken-call!! ship:5 It calls kit:notes, which this change renames to kit:changelog.")
}

func TestAMissingBaseSaysWhatToFetch(t *testing.T) {
	origin := changed(t, notes, notes+migrate)
	commit(t, origin)
	shallow := filepath.Join(t.TempDir(), "shallow")
	testenv.Git(t, origin, "clone", "-q", "--depth=1", "file://"+filepath.ToSlash(origin), shallow)
	for base, want := range map[string]string{
		"origin/main": "git fetch --unshallow origin main:refs/remotes/origin/main", "HEAD~1": "fetch-depth: 0", "--output=x": "is not in",
	} {
		if _, err := tryReview(t, base, "", shallow); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", base, err)
		}
	}
	testenv.Git(t, shallow, "fetch", "-q", "--unshallow", "origin", "main:refs/remotes/origin/main")
	report, err := tryReview(t, "origin/main", "", shallow)
	testenv.Must(t, err)
	wantChanges(t, report, "added migrate")
}

func TestDescriptionsDifferWordByWord(t *testing.T) {
	for _, c := range [][3]string{
		{"Write release notes.", "Write  short release notes.", "Write {short }release notes."},
		{"Use for bugs in a diff.", "Use for typos in prose.", "Use for [bugs in a diff. ]{typos in prose.}"},
		{"审查代码", "审查文档", "审查[代码 ]{文档}"},
	} {
		var got strings.Builder
		for _, words := range wordDiff(c[0], c[1]) {
			format := "%s"
			if words.Added {
				format = "{%s}"
			} else if words.Removed {
				format = "[%s]"
			}
			fmt.Fprintf(&got, format, words.Text)
		}
		if got.String() != c[2] {
			t.Errorf("got %q, want %q", got.String(), c[2])
		}
	}
}

func TestAPastedDescriptionIsAConflictWhateverTheNames(t *testing.T) {
	const generic = "description: Use when working on the service."
	billing := skill("billing-export", generic, "Export the invoices.")
	report := reviewOf(t, "", changed(t, billing+migrate, billing+skill("migrate", generic, "Write the up and down steps.")))
	if lines := strings.Join(linesOf(report), "\n"); !strings.Contains(lines, "conflict! migrate:2 It has the same description as") {
		t.Errorf("got\n%s", lines)
	}
}

func TestManyItemsThatStopLoadingAlikeAreOneRemark(t *testing.T) {
	all := prReview + notes + migrate
	report := reviewOf(t, "", changed(t, all, strings.ReplaceAll(all, ".claude/skills", "old/skills")))
	remarks, _ := report.Subjects()
	if lines := strings.Join(linesOf(report), "\n"); len(remarks) != 1 || !strings.Contains(lines, "The same goes for pr-review, tag-notes.") {
		t.Errorf("got\n%s", lines)
	}
}

func TestOnlyANewItemIsRemarkedOnForReadingLikeAnother(t *testing.T) {
	reworded := skill("migrate", "description: Plan a migration of the schema.", "Write the up and down steps.")
	for want, before := range map[string]string{
		"added! migrate…may repeat it": notes, "added migrate…may repeat it": notes, "changed migrate…now reads much like": notes + migrate,
	} {
		level := model.Conflict
		if strings.HasPrefix(want, "added migrate") {
			level = model.Near
		}
		s, err := index.Build(t.Context(), index.Options{Sources: []string{changed(t, before, notes+reworded)}})
		testenv.Must(t, err)
		revisions, err := ReadRevisions(t.Context(), s, s.Repos[0].Name, "main", "")
		testenv.Must(t, err)
		r := newReportBuilder(t.Context(), revisions)
		r.matchItems()
		p := r.pairs[slices.IndexFunc(r.pairs, pair.reworded)]
		change := changeTo(Changed, p.after, 1, "")
		if p.before == nil {
			change.Type = Added
		}
		other := revisions.After.ItemAt(revisions.Repo, ".claude/skills/tag-notes/SKILL.md")
		r.describeNearest(&change, p, drafts.Result{Verdict: drafts.Write},
			drafts.Result{Verdict: drafts.Reuse, Nearest: []drafts.Neighbour{{Ref: other.Ref(), Level: level}}})
		wantChanges(t, Report{Changes: []Change{change}}, want)
	}
}

func TestARepositoryWithoutCommitsSaysSo(t *testing.T) {
	dir := changed(t, notes, notes)
	testenv.Must(t, os.RemoveAll(filepath.Join(dir, ".git")))
	testenv.Git(t, dir, "init", "-q")
	if _, err := tryReview(t, "main", "", dir); err == nil || !strings.Contains(err.Error(), "no commits yet") {
		t.Errorf("got %v", err)
	}
}

func TestANewSecretNeverShows(t *testing.T) {
	secret := "ghp_" + strings.Repeat("Zq8Lm3Xv7Rt2", 3)
	report := reviewOf(t, "", changed(t, notes, skill("tag-notes", notesHead+" Use "+secret+"\ntoken: "+secret, "!`login "+secret+"`")+
		file(".mcp.json", `{"mcpServers": {"db": {"type": "http", "url": "https://example.test", "headersHelper": "echo `+secret+`"}}}`)+
		settings(`{"awsAuthRefresh": "login `+secret+`"}`)))
	if all := fmt.Sprint(report); strings.Contains(all, secret[4:]) || !strings.Contains(all, "headers come from running") {
		t.Errorf("got %s", all)
	}
}
