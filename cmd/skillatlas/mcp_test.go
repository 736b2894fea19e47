package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestMCPAnswersOverStandardStreamsAndEndsWithItsClient(t *testing.T) {
	repo := testenv.Repo(t, "-- .claude/skills/notes/SKILL.md --\n---\ndescription: Write release notes.\n---\nList the commits.\n")
	cmd := exec.CommandContext(t.Context(), "skillatlas", "mcp", repo)
	home := t.TempDir()
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "LocalAppData="+home)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "search", Arguments: map[string]any{"query": "release notes"}})
	if answer, _ := json.Marshal(result); err != nil || !strings.Contains(string(answer), `"name":"notes"`) {
		t.Errorf("got %s, %v", answer, err)
	}
	if err := session.Close(); err != nil {
		t.Errorf("it did not end cleanly: %v", err)
	}
}
