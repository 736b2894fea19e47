package health_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/health"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/testenv/indextest"
)

func startOf(t *testing.T, fields, others string) health.AgentStart {
	t.Helper()
	s := indextest.Snapshot(t, testenv.Agent("clerk", "Keeps the books.", fields, "Add up.")+others)
	start, err := health.AgentStartOf(s, indextest.ID(t, s, "clerk"))
	testenv.Must(t, err)
	return start
}

func TestWhatAnAgentCanReallyUse(t *testing.T) {
	others := testenv.Invoices + testenv.TimeAgent + testenv.Command("now", testenv.TellsTime, testenv.Manual, "") +
		testenv.File(".mcp.json", `{"mcpServers": {"db": {"command": "db"}, "mail.eu": {"command": "mail"}}}`)
	for fields, want := range map[string]string{
		"color: red":                                       "tools [] withheld [] skills 1 agents 1 servers [db mail.eu]",
		"allowed-tools: Read":                              "tools [] withheld [] skills 1 agents 1 servers [db mail.eu]",
		"disallowedTools: Skill, mcp__db":                  "tools [] withheld [] skills 0 agents 1 servers [mail.eu]",
		"tools: Read, AskUserQuestion":                     "tools [Read] withheld [AskUserQuestion] skills 0 agents 0 servers []",
		"tools: Task, mcp__mail_eu__send":                  "tools [Agent mcp__mail_eu__send] withheld [] skills 0 agents 1 servers [mail.eu]",
		"tools: Bash, Skill\ndisallowedTools: Bash(rm *)":  "tools [Skill] withheld [] skills 1 agents 0 servers []",
		"tools: Grep\nmemory: project":                     "tools [Grep Read Write Edit] withheld [] skills 0 agents 0 servers []",
		"tools: Grep\nmcpServers:\n  - own: {command: ok}": "tools [Grep] withheld [] skills 0 agents 0 servers [own]",
	} {
		r := startOf(t, fields, others).Access
		testenv.Equal(t, fields, fmt.Sprintf("tools %v withheld %v skills %d agents %d servers %v", r.Tools, r.Withheld, r.Skills, r.Agents, r.Servers),
			want)
	}
}

func TestAnAgentStartsWithThePreloadsThatWork(t *testing.T) {
	text := strings.Repeat("abc ", 100)[:399]
	start := startOf(t, "tools: Read\nskills: [ledger, by-hand, gone]",
		testenv.Skill("ledger", "Ledger rules.", text)+testenv.Skill("by-hand", "Closes the year.", testenv.Manual, text)+testenv.File("CLAUDE.md", text))
	testenv.Equal(t, "parts", testenv.ListOf(start.Parts, func(p health.StartPart) string { return fmt.Sprint(p.Label, " ", p.Tokens) }),
		"Its prompt 2, Preloaded 100, Instructions and rules 100")
	testenv.Equal(t, "tokens", start.Tokens, 202)
	testenv.Equal(t, "preloads", testenv.ListOf(start.Access.Preloads, func(l index.Link) string { return l.Target + " " + string(l.State) }),
		"ledger resolved, by-hand blocked, gone missing")
}
