package index

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func startOf(t *testing.T, fields, others string) model.AgentStart {
	t.Helper()
	s := snapshotOf(t, agentFile("clerk", "Keeps the books.", fields, "Add up.")+others)
	start, err := s.AgentStart(idOf(t, s, "clerk"))
	must(t, err)
	return start
}

func TestWhatAnAgentCanReallyUse(t *testing.T) {
	others := invoices + timeAgent + commandFile("now", tellsTime, manual, "") +
		fileAt(".mcp.json", `{"mcpServers": {"db": {"command": "db"}, "mail.eu": {"command": "mail"}}}`)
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
		r := startOf(t, fields, others).Reach
		equal(t, fields, fmt.Sprintf("tools %v withheld %v skills %d agents %d servers %v", r.Tools, r.Withheld, r.Skills, r.Agents, r.Servers),
			want)
	}
}

func TestAnAgentStartsWithThePreloadsThatWork(t *testing.T) {
	text := strings.Repeat("abc ", 100)[:399]
	start := startOf(t, "tools: Read\nskills: [ledger, by-hand, gone]",
		skillFile("ledger", "Ledger rules.", text)+skillFile("by-hand", "Closes the year.", manual, text)+fileAt("CLAUDE.md", text))
	equal(t, "parts", listOf(start.Parts, func(p model.StartPart) string { return fmt.Sprint(p.Label, " ", p.Tokens) }),
		"Its prompt 2, Preloaded 100, Instructions and rules 100")
	equal(t, "tokens", start.Tokens, 202)
	equal(t, "preloads", listOf(start.Reach.Preloads, func(l model.Link) string { return l.Target + " " + string(l.State) }),
		"ledger resolved, by-hand blocked, gone missing")
}
