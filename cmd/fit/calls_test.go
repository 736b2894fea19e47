package main

import (
	"encoding/json"
	"testing"

	"github.com/skillatlas/skillatlas/index/resolve/resolvetest"
)

func TestCallsAreComparedWithTheirLabels(t *testing.T) {
	catalog := resolvetest.Archive(t, `-- .claude/commands/ship.md --
1. Invoke the tag-it command.
2. Invoke the test-it command.
3. The push-it command ends the work.
-- .claude/commands/tag-it.md --
Tag.
-- .claude/commands/test-it.md --
Test.
-- .claude/commands/push-it.md --
Push.
`)
	var files []labelledCalls
	if err := json.Unmarshal([]byte(`[{"from": ".claude/commands/ship.md", "edges": [
		{"to": ".claude/commands/tag-it.md", "label": "call"},
		{"to": ".claude/commands/push-it.md", "label": "call"}]}]`), &files); err != nil {
		t.Fatal(err)
	}
	const want = "precision 0.500 of 2; precision with doubts 0.667 of 3; recall 0.500 of 2; recall with doubts 1.000 of 2"
	if got := compareCalls(catalog, files, false).String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
