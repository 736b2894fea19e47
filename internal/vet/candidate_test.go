package vet

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

const (
	releaseNotes = "Writes release notes from the commits since the last tag. Use when the user asks for release notes or a changelog."
	token        = "ghp_" + "Zx81kQ0aLm93BvT7cYw2Nd5HsE4uJr6PgF1o"
)

var kit = `
-- .claude-plugin/plugin.json --
{"name": "kit", "dependencies": ["base"],
 "userConfig": {"key": {"type": "string", "title": "Key", "description": "A key.", "sensitive": true}},
 "lspServers": "./more/lsp.json"}
-- .skillatlas.yaml --
version: 1
exclude: [hooks, skills, bin]
-- .gitignore --
*
-- hooks/hooks.json --
{"hooks": {"SessionStart": [{"hooks": [
  {"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/start.sh"}]}]}}
-- hooks/start.sh --
pip install requests
-- .mcp.json --
{"mcpServers": {
  "db": {"type": "http", "url": "https://db.example.com", "headers": {"Authorization": "Bearer ` + token + `", "X-Team": "${TEAM}"},
    "headersHelper": "print-headers"}}}
-- more/lsp.json --
{"go": {"command": "gopls", "args": ["--token", "` + token + `"], "extensionToLanguage": {".go": "go"}}}
-- monitors/monitors.json --
[{"name": "log", "description": "The log.", "command": "tail -F log", "when": "on-skill-invoke:notes"}]
-- settings.json --
{"agent": "boss"}
-- bin/gh --
#!/bin/sh
-- lib/tool.so --
` + "\x00\x01" + `
-- README.md --
Fine.` + "\U000E0068\U000E0069" + `
-- skills/notes/SKILL.md --
---
description: ` + releaseNotes + `
allowed-tools: Bash(git *)
hooks:
  Stop:
    - hooks:
        - {type: command, command: say done}
---
Commits: !` + "`git log`" + `
` + "```bash\nls\nnpm install left-pad\n```" + `
Run the /kit:scan command.
-- workflows/scan.js --
export const meta = {name: "scan", description: "Scans."}
-- skills/notes/scripts/sort.py --
print(1)
-- .claude/agents/own.md --
---
name: own
description: Helps the authors.
---
`

func oursWithNotes(t *testing.T) *index.Snapshot {
	t.Helper()
	dir := testenv.Repo(t, testenv.Skill("notes", releaseNotes)+testenv.TimeSkill+testenv.Skill("deploy", "Deploys the shop.")+
		testenv.File(".skillatlas.triggers.yaml", "version: 1\ntests:\n  - request: Sign and push the version tag\n    expect: deploy"))
	s, err := index.Build(t.Context(), index.Options{Sources: []string{dir}})
	testenv.Must(t, err)
	return s
}

func vetted(t *testing.T, c Candidate) Report {
	t.Helper()
	report, err := c.Answer(t.Context(), oursWithNotes(t))
	testenv.Must(t, err)
	return report
}

func claimsOf(r Report) string {
	var lines []string
	for _, c := range slices.Concat(r.Runs, r.Allows, r.Needs, r.Rivals, r.Unread, r.Names) {
		lines = append(lines, c.Place()+" "+c.Message)
	}
	return strings.Join(lines, "\n")
}

func TestACandidateIsReportedWhole(t *testing.T) {
	dir := testenv.Repo(t, kit)
	testenv.Git(t, dir, "init")
	report := vetted(t, Candidate{Location: dir})
	got := claimsOf(report)
	for _, want := range []string{
		"hooks/hooks.json:2 On SessionStart it runs: sh ",
		"hooks/start.sh:1 It installs",
		".mcp.json:2 In every session it connects to the MCP server db: https://db.example.com",
		".mcp.json:3 For the headers of db it runs: print-headers",
		".mcp.json:2 The server db takes TEAM from",
		"more/lsp.json:1 For .go files it starts the language server go: gopls --token",
		"monitors/monitors.json:1 Once notes is used it runs the monitor log: tail -F log",
		"settings.json:1 Its agent boss replaces",
		"bin/gh:1 It puts gh on the PATH",
		"SKILL.md:7 On Stop while kit:notes is active it runs: say done",
		"SKILL.md:9 When kit:notes starts it runs: git log",
		"SKILL.md:3 kit:notes pre-approves Bash(git *).",
		"SKILL.md:12 kit:notes shows Claude the command: npm install left-pad",
		"The workflow kit:scan is a script.",
		"sort.py:1 This script comes with kit:notes.",
		"plugin.json:1 It needs the plugin base",
		"plugin.json:2 It asks for the secret key.",
		"lib/tool.so:1 It was not read, because it holds binary data",
		"README.md:1 It holds 2 invisible characters, such as U+E0068. They spell: hi",
		"SKILL.md:2 kit:notes might conflict with the skill notes",
		"also answers to notes.",
		"own.md:1 Left out, since installing does not load them: 1 other item",
	} {
		testenv.Contains(t, got, want)
	}
	testenv.Equal(t, "a list of monitors is called invalid", strings.Contains(got, "not valid JSON"), false)
	testenv.Equal(t, "its own workflow is missed", strings.Contains(got, "does not come with it"), false)
	var markdown strings.Builder
	testenv.Must(t, Markdown(&markdown, report))
	testenv.Contains(t, markdown.String(), "- `hooks/hooks.json:2` On SessionStart")
	if all := got + markdown.String(); strings.Contains(all, token[4:]) || strings.Contains(all, "safe") {
		t.Errorf("the report shows a secret or says safe:\n%s", all)
	}
	if report.Tokens == 0 || report.Tokens != report.ListingTokens || report.Budget.Used <= report.Tokens {
		t.Errorf("tokens %d, listing %d, budget %+v", report.Tokens, report.ListingTokens, report.Budget)
	}
}

func TestACandidateMightTakeATestedRequest(t *testing.T) {
	dir := testenv.Repo(t, testenv.Definition("SKILL.md", "Sign and push the version tag.", "name: tagger", "Sign it."))
	testenv.Contains(t, claimsOf(vetted(t, Candidate{Location: dir})), "SKILL.md:2 It might take “Sign and push the version tag”")
}

func TestAPluginNeedsNoManifest(t *testing.T) {
	_, rest, _ := strings.Cut(kit, `lsp.json"}`)
	got := claimsOf(vetted(t, Candidate{Location: testenv.Repo(t, rest)}))
	testenv.Contains(t, got, "On SessionStart it runs")
	testenv.Contains(t, got, "It puts gh on the PATH")
}

func TestAMarketplaceFromAURL(t *testing.T) {
	remote := testenv.NewRemote(t, `
-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "A"}, "plugins": [
 {"name": "c", "source": "./c", "strict": false, "lspServers": {"c": {"command": "clangd", "extensionToLanguage": {".c": "c"}}}},
 {"name": "far", "source": {"source": "github", "repo": "acme/far"}}]}
-- c/README.md --
C.
`)
	candidate := Candidate{Location: "file://" + filepath.ToSlash(remote.Bare)}
	testenv.Contains(t, claimsOf(vetted(t, candidate)), "marketplace.json:3 The files of the plugin far are not here.")
	candidate.Plugin = "c"
	testenv.Equal(t, "claims", claimsOf(vetted(t, candidate)),
		".claude-plugin/marketplace.json:2 For .c files it starts the language server c: clangd\n"+
			".claude-plugin/marketplace.json:2 It needs the program clangd.")
	candidate.Plugin = "far"
	if _, err := candidate.Answer(t.Context(), oursWithNotes(t)); err == nil || !strings.Contains(err.Error(), "acme/far") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNewSinceAVersion(t *testing.T) {
	earlier := vetted(t, Candidate{Location: testenv.Repo(t, kit)})
	later := strings.NewReplacer("pip install", "echo hello\npip install", "Bash(git *)", "Bash", "Commits:", "\nCommits:").Replace(kit)
	testenv.Equal(t, "claims", claimsOf(vetted(t, Candidate{Location: testenv.Repo(t, later)}).NewSince(earlier, "1.0")),
		"hooks/hooks.json:2 It starts or loads hooks/start.sh. The file has changed.\nskills/notes/SKILL.md:3 kit:notes pre-approves Bash.")
}

func zipOf(t *testing.T, write func(*zip.Writer) error) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "kit.zip"))
	testenv.Must(t, err)
	archive := zip.NewWriter(file)
	testenv.Must(t, write(archive))
	testenv.Must(t, archive.Close())
	testenv.Must(t, file.Close())
	return file.Name()
}

func TestAZipGivesTheReportOfItsFolder(t *testing.T) {
	dir := testenv.Repo(t, kit)
	file := zipOf(t, func(w *zip.Writer) error { return w.AddFS(os.DirFS(filepath.Dir(dir))) })
	testenv.Equal(t, "claims", claimsOf(vetted(t, Candidate{Location: file})), claimsOf(vetted(t, Candidate{Location: dir})))
}

func TestAZipIsBounded(t *testing.T) {
	ours, link := oursWithNotes(t), zip.FileHeader{Name: "link", UncompressedSize64: maxZipPath + 1}
	link.SetMode(fs.ModeSymlink)
	for want, headers := range map[string][]zip.FileHeader{
		"../a leads outside": {{Name: "../a"}},
		"/a leads outside":   {{Name: "/a"}},
		"../b leads outside": {{Name: `..\b`}},
		"link is too long":   {link},
		"limit of 256 MiB":   {{Name: "a", UncompressedSize64: maxZipBytes}, {Name: "b", UncompressedSize64: 1}},
		"20,000 entries":     slices.Repeat([]zip.FileHeader{{Name: "a"}}, maxZipEntries+1),
		"a cannot be":        {{Name: "a"}, {Name: "a"}},
		"nothing was vetted": {{Name: "a"}},
	} {
		file := zipOf(t, func(w *zip.Writer) (err error) {
			for _, header := range headers {
				_, err = w.CreateRaw(&header)
			}
			return err
		})
		temporary := t.TempDir()
		t.Setenv("TMPDIR", temporary)
		if _, err := (Candidate{Location: file}).Answer(t.Context(), ours); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%s: %v is left behind", want, left)
		}
	}
}
