package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

// Each private thing holds a marker that names the widest audience that may see it.
var marker = regexp.MustCompile(`(?i)(nobody|user|visitors)x[a-z]+`)

const plantedAndCommitted = `
-- .skillatlas.yaml --
version: 1
exclude: [internal/, internal.md]
-- .gitignore --
mine/
*.csv
-- .claude/settings.json --
{"env": {"DB": "nobodyxenv1"}, "companyAnnouncements": ["Log in with nobodyxannouncement."], "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "SVC_PW=nobodyxvariable1 deploy --pat nobodyxflag1"}]}]}}
-- .mcp.json --
{"mcpServers": {"db": {"command": "db", "args": ["-p", "nobodyxargument1"]}, "api": {"type": "http", "url": "https://api.example.com/?auth=nobodyxquery1"}}}
-- .claude/skills/notes/SKILL.md --
---
description: Write release notes from the commits. Shown.
---
Then use the announce skill: run /announce.
-- .claude/skills/notes/internal.md --
nobodyxexcludedfile notes
-- .claude/skills/notes/.env --
A=nobodyxenvfile
-- .claude/skills/announce/SKILL.md --
---
description: Write release notes from the commits, to announce. Shown.
---
-- .claude/skills/internal/SKILL.md --
---
description: Write release notes from the commits for nobodyxexcludedskill.
---
Run /notes.
-- .claude/agent-memory/notes/MEMORY.md --
nobodyxmemory notes
`

const plantedOnDisk = `
-- .git/info/exclude --
todo.md
-- .claude/skills/notes/userxname.csv --
userxignoredfile notes
-- .claude/skills/notes/todo.md --
userxinfoexclude notes
-- .claude/skills/notes/own.mine.md --
userxgloballist notes
-- .claude/skills/notes/linked.md -> todo.md --
-- .claude/skills/notes/new.md --
visitorsxuntracked notes
-- .claude/skills/mine/SKILL.md --
---
description: Write release notes from the commits for userxignoredskill.
---
Run /notes.
-- .claude/commands/news.local.md --
---
description: Write release notes from the commits for userxlocalcommand.
---
Run /notes.
-- .claude/settings.local.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "userxlocalhook"}]}]}}
`

// plant makes a checkout with private things of every kind, and a home folder. Its branch main holds only the excludes.
func plant(t *testing.T) (repo, home string) {
	t.Helper()
	repo, home = testenv.Repo(t, plantedAndCommitted), testenv.Repo(t, `
-- .config/git/ignore --
*.mine.md
-- uses.csv --
name,count
notes,3
userxusage,2
-- .claude/skills/personal/SKILL.md --
Write release notes for nobodyxhome.
`)
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(home, ".config"))
	for _, line := range []string{
		"init -q -b main", "add .skillatlas.yaml", "commit -q -m Start", "checkout -q -b userxbranch", "commit -q --allow-empty -m userxunpushed",
		"checkout -q -b served main", "add -A", "commit -q -m Add",
	} {
		testenv.Git(t, repo, strings.Fields(line)...)
	}
	if err := disk.ExtractTxtar(repo, plantedOnDisk); err != nil {
		t.Fatal(err)
	}
	return repo, home
}

// showsOnly fails if an output holds a marker of any other audience than the allowed ones.
func showsOnly(t *testing.T, what, output string, allowed ...string) {
	t.Helper()
	if archive, err := zip.NewReader(strings.NewReader(output), int64(len(output))); err == nil {
		for _, file := range archive.File {
			data, _ := fs.ReadFile(archive, file.Name)
			output += " " + file.Name + " " + string(data)
		}
		allowed = slices.DeleteFunc(slices.Clone(allowed), func(audience string) bool { return audience == "user" })
	}
	for _, found := range marker.FindAllStringSubmatch(output, -1) {
		if !slices.Contains(allowed, strings.ToLower(found[1])) {
			t.Errorf("%s shows %s", what, found[0])
			return
		}
	}
}

// A command that is not named here is held to the rules for outputs that others see.
var commandsForTheUser = []string{
	"vet", "copies", "search", "responds", "check", "similar", "graph", "export", "plan", "fix", "impact", "rename",
}

func TestNoCommandShowsWhatItsAudienceMayNotSee(t *testing.T) {
	repo, home := plant(t)
	site := t.TempDir()
	arguments := map[string]string{"QUERY": "notes", "NAME": "notes", "BASE": "main", "DIR": site, "FILE|-": ".claude/skills/notes/SKILL.md"}
	arguments["CANDIDATE"] = testenv.Repo(t, testenv.Skill("minutes", "Takes notes of a meeting."))
	arguments["OLD"], arguments["NEW"] = "notes", "minutes"
	for _, command := range newRootCommand().Commands() {
		if slices.Contains([]string{"serve", "mcp", "model"}, command.Name()) {
			continue // The two servers have their own tests, and models read no source.
		}
		args, allowed := []string{command.Name()}, []string{"visitors"}
		for _, word := range strings.Fields(command.Use)[1:] {
			if !strings.HasPrefix(word, "[") {
				args = append(args, arguments[word])
			}
		}
		if slices.Contains(commandsForTheUser, command.Name()) {
			allowed = append(allowed, "user")
		}
		for _, flags := range outputFlags(command) {
			program := programIn(t, home, slices.Concat(args, flags)...)
			program.Dir = repo
			output, _ := program.CombinedOutput()
			// The renamed skill holds private files, so its patch is rightly withheld.
			if program.ProcessState.ExitCode() == exitBadInput && !bytes.Contains(output, []byte("the patch is not printed")) {
				t.Errorf("%v failed: %s", program.Args, output)
			}
			showsOnly(t, strings.Join(program.Args, " "), string(output), allowed...)
			if command.Name() == "site" && !bytes.Contains(output, []byte("Left out 2 files that git does not track")) {
				t.Errorf("site says %s", output)
			}
			if command.Name() == "export" && slices.Contains(flags, "markdown") {
				showsOnly(t, "the table for a README", string(output), "visitors")
			} else if command.Name() == "export" && !bytes.Contains(output, []byte("userxignoredskill")) {
				t.Error("the user does not see a skill that git ignores")
			}
		}
	}
	zips := 0
	err := filepath.WalkDir(site, func(file string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(file)
		showsOnly(t, file, filepath.Base(file)+" "+string(data))
		zips += strings.Count(filepath.Ext(file), "zip")
		return err
	})
	if err != nil || zips != 2 {
		t.Errorf("the catalogue has %d zips: %v", zips, err)
	}
}

// outputFlags lists the ways in which a command can print.
func outputFlags(command *cobra.Command) (all [][]string) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if words, isChoice := flag.Value.(*enumFlag); isChoice && (flag.Name == "format" || flag.Name == "ask") {
			for _, word := range words.allowed {
				all = append(all, []string{"--" + flag.Name, word})
			}
		} else if flag.Name == "json" || flag.Name == "findings" {
			all = append(all, nil, []string{"--" + flag.Name})
		}
	})
	if all == nil {
		all = append(all, nil)
	}
	for i := range all {
		if command.Flag("print") != nil {
			all[i] = append(all[i], "--print")
		}
	}
	return all
}

func TestNoAddressOfAServerShowsWhatItsAudienceMayNotSee(t *testing.T) {
	repo, home := plant(t)
	for flag, allowed := range map[string][]string{"--behind-proxy=true": {"visitors"}, "--behind-proxy=false": {"visitors", "user"}} {
		server := startServer(t, home, flag, "--model", "off", "--usage", filepath.Join(home, "uses.csv"), repo)
		server.says("Indexed ")
		var described struct{ Paths map[string]any }
		var export struct{ Items []struct{ ID string } }
		for path, into := range map[string]any{"/api/v1/openapi.json": &described, "/api/v1/export": &export} {
			if err := json.Unmarshal([]byte(server.get(path)), into); err != nil {
				t.Fatal(err)
			}
		}
		queue := []string{"/", "/browse?q=notes", "/changes?base=main", "/api/v1/fix?merge=notes&into=announce"}
		for path := range described.Paths {
			for _, item := range export.Items {
				address := "/api/v1" + strings.ReplaceAll(strings.TrimPrefix(path, "/api/v1"), "{id}", item.ID)
				queue = append(queue, address, address+"?q=notes&base=main", address+"?path=.claude/skills/notes/todo.md")
			}
		}
		all := crawl(t, server, queue, allowed)
		if !strings.Contains(all, "visitorsxuntracked") || strings.Contains(all, "userxbranch") != slices.Contains(allowed, "user") {
			t.Errorf("with %s, the pages lack a new file, or are wrong about an unpushed branch", flag)
		}
		if got := server.get("/api/v1/changes?head=userxbranch"); strings.Contains(got, "only what is pushed") == slices.Contains(allowed, "user") {
			t.Errorf("with %s, an unpushed branch gives %s", flag, got)
		}
		_ = server.Process.Kill()
	}
}

// crawl follows every link, and returns all that it was given. Of links that differ only in their values, it follows the first few.
func crawl(t *testing.T, server running, queue, allowed []string) string {
	var all strings.Builder
	seen, visits := map[string]bool{}, map[string]int{}
	for ; len(queue) > 0; queue = queue[1:] {
		address, _, _ := strings.Cut(queue[0], "#")
		parsed, err := url.Parse(address)
		if err != nil || seen[address] || !strings.HasPrefix(address, "/") || strings.Contains(address, "/events") {
			continue
		}
		kind := parsed.Path + parsed.Query().Get("tab") + parsed.Query().Get("path")
		seen[address], visits[kind] = true, visits[kind]+1
		if visits[kind] > 3 {
			continue
		}
		body := server.get(address)
		showsOnly(t, address, body, allowed...)
		_, _ = io.WriteString(&all, body)
		if page, err := goquery.NewDocumentFromReader(strings.NewReader(body)); err == nil {
			queue = append(queue, page.Find("a[href]").Map(func(_ int, a *goquery.Selection) string { return a.AttrOr("href", "") })...)
		}
	}
	return all.String()
}

func TestNoMCPToolShowsWhatItsAudienceMayNotSee(t *testing.T) {
	repo, home := plant(t)
	transport := &sdk.CommandTransport{Command: programIn(t, home, "mcp", "--model", "off", repo)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		arguments := map[string]any{}
		required, _ := tool.InputSchema.(map[string]any)["required"].([]any)
		for _, name := range required {
			arguments[name.(string)] = "notes"
		}
		result, _ := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool.Name, Arguments: arguments})
		answer, _ := json.Marshal(result)
		if tool.Name == "next_calls" || tool.Name == "next_tests" {
			showsOnly(t, tool.Name, string(answer), "visitors")
		} else if tool.Name != "next_pairs" {
			showsOnly(t, tool.Name, string(answer), "visitors", "user")
		} else if showsOnly(t, tool.Name, string(answer), "visitors"); !bytes.Contains(answer, []byte("to announce")) {
			t.Errorf("the judge is not given the shared pair: %s", answer)
		}
	}
}
