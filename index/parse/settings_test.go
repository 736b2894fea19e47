package parse

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

func TestJSONIsStrict(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "<nil>",
		`{"a": [1]}`:               "<nil>",
		"{\n\"a\": 1,\n}":          "line 3: comments and trailing commas are not allowed",
		"{\n// why\n}":             "line 2: comments and trailing commas are not allowed",
		"[]":                       "line 1: it must be an object, in braces",
		"{\n\"a\": 1\n":            "line 2: unexpected end of JSON input",
		strings.Repeat("[", 20000): "line 1: it is nested past the limit of 64 levels",
	} {
		if got := fmt.Sprint(JSON("a.json", text, new(fault.List)).Err); got != want {
			t.Errorf("%.30q gives %s, want %s", text, got, want)
		}
	}
}

var withSecrets = []string{
	`{"env": {"ANY_NAME": "madeup"}}`,
	`{"env": {"DB_PASSWORD": 48214821}}`,
	`{"password": "-madeup"}`,
	`{"headers": {"X-Team": "made\u0075p madeup"}}`,
	`{"args": ["--token", "madeup"]}`,
	`{"args": ["-e", "API_KEY=madeup"]}`,
	`{"args": ["server", "madeup7Zr2mXw9Lp4TbN8vYc3Hd"]}`,
	`{"url": "https://mcp.example/madeup7Zr2mXw9Lp4TbN8vYc3Hd/sse"}`,
	`{"command": "curl -H \"X-Api-Key: madeup\" host"}`,
	`{"permissions": {"allow": ["Bash(PGPASSWORD=madeup psql:*)"]}}`,
	"{ // token=madeup\n}",
}

func TestJSONIsMasked(t *testing.T) {
	for _, text := range withSecrets {
		var faults fault.List
		file := JSON("a.json", text, &faults)
		if shown := fmt.Sprint(file.Source, faults); strings.Contains(shown, "madeup") || strings.Contains(shown, "4821") ||
			file.Root == nil {
			t.Errorf("%s gives %s (%v)", text, shown, file.Err)
		}
	}
	const harmless = `{"env": {"A": "${A}", "DEBUG": "1"}, "sha": "0607d936aa11bb22cc33dd44ee55ff6677889900", "headers": ` +
		`{"Authorization": "Bearer ${T}"}}`
	if got := JSON("a.json", harmless, new(fault.List)).Source; got != harmless {
		t.Errorf("got %s", got)
	}
}

func FuzzJSON(f *testing.F) {
	for _, text := range withSecrets {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := JSON("a.json", text, new(fault.List))
		valid := json.Valid([]byte(text)) && strings.HasPrefix(text, "{")
		if valid && (file.Err == nil && !json.Valid([]byte(file.Source)) || file.Err != nil && !file.Err.PastLimit) {
			t.Fatalf("masking broke %s: %s (%v)", text, file.Source, file.Err)
		}
	})
}

func TestHooksAndServersOfTheWrongShape(t *testing.T) {
	for _, c := range []struct {
		text, faults string
		count        int
	}{
		{"hooks: {Stop: [{hooks: [{type: command, command: a}, {type: prompt, prompt: b}]}]}", "", 2},
		{"hooks: {Stop: [{type: command, command: a}]}", "invalid-hook:1", 1},
		{"hooks: {Stop: [{hooks: [{command: a}]}]}", "invalid-hook:1", 1},
		{"hooks: {SessionStart: [{hooks: [{type: prompt, prompt: a}]}]}", "invalid-hook:1", 1},
		{"hooks: {Stop: [{hooks: [{type: command, command: a, timeout: 30s}]}]}", "invalid-value:1", 1},
		{"hooks: {Stop: make}", "invalid-hook:1", 0},
		{"hooks: {pre: make, post: [make]}", "unknown-event:1", 0},
		{"servers: {a: {command: x}, b: {type: http, url: y}, c: {type: newer}}", "", 3},
		{"servers: {a: {url: y}}", "invalid-mcp-server:1", 1},
		{"servers: {a: {type: sse}}", "invalid-mcp-server:1", 1},
	} {
		var faults fault.List
		root, _ := YAML(c.text)
		count := len(Hooks("a", root.Get("hooks"), false, &faults)) + len(Servers("a", root.Get("servers"), &faults))
		if count != c.count || summary(faults) != c.faults {
			t.Errorf("%s gives %d with %q", c.text, count, summary(faults))
		}
	}
}

func TestScriptsAndVariablesOfACommand(t *testing.T) {
	for command, want := range map[string]string{
		`"$CLAUDE_PROJECT_DIR"/a.sh`:                "[{CLAUDE_PROJECT_DIR a.sh true}] false [CLAUDE_PROJECT_DIR]",
		`uv run ${CLAUDE_PLUGIN_ROOT}/b.py out.js`:  "[{CLAUDE_PLUGIN_ROOT b.py false}] false [CLAUDE_PLUGIN_ROOT]",
		`[ -f a.sh ] && bash a.sh`:                  "[{ a.sh false}] true []",
		strings.Repeat("$(", 1<<21):                 "[] false []",
		`npx prettier --write a.js`:                 "[] false []",
		`python3 -m pytest a.py`:                    "[] false []",
		`./a.sh 2>/dev/null || true`:                "[{ ./a.sh true}] true []",
		`~/a.sh; /usr/bin/true; node -e 'a.js $X'`:  "[] false []",
		`A=$(cat); read B; echo $A $B ${C:-x} "$D"`: "[] false [D]",
	} {
		handler := &model.Handler{Command: command}
		scripts, guarded := Scripts(handler)
		if got := fmt.Sprint(scripts, guarded, Variables(handler)); got != want {
			t.Errorf("%.80s gives %s, want %s", command, got, want)
		}
	}
}
