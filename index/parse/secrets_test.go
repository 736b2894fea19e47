package parse

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
)

// maskedField returns one field of a JSON file as it is shown, and the warnings about it.
func maskedField(t *testing.T, field string, value any) (*Node, fault.List) {
	t.Helper()
	text, err := json.Marshal(map[string]any{field: value})
	if err != nil {
		t.Fatal(err)
	}
	var faults fault.List
	return JSON(".mcp.json", string(text), &faults).Root.Get(field), faults
}

func TestAVariableIsHiddenUnlessPlainlyHarmless(t *testing.T) {
	madeUp := "Zq4" + "hunt3rX9w"
	for value, shown := range map[string]bool{
		"/" + madeUp + "/K7MDENG": false, "$" + madeUp: false, "$ecret": false, "{" + madeUp: false, "<" + madeUp + ">": false,
		`{"X-Tenant": "abc"}`: false, "${A}" + madeUp: false, "${A:-abc}": false, "$(echo abc)": false, "4821907733156402": false,
		"$ECRET42": false, "$S3_BUCKET": true,
		"${TOKEN}": true, "Bearer ${TOKEN}": true, "$API_TOKEN": true, "${CLAUDE_PLUGIN_ROOT}/data": true, "/usr/local/bin": true,
		"30000": true, "true": true,
	} {
		for _, field := range []string{"env", "headers"} {
			want := redact.Mask
			if shown {
				want = value
			}
			if node, _ := maskedField(t, field, map[string]string{"A": value}); node.Get("A").Text() != want {
				t.Errorf("%q in %s is shown as %q", value, field, node.Get("A").Text())
			}
		}
	}
}

func TestArgumentsAreMaskedToTheirEnd(t *testing.T) {
	for arguments, want := range map[string]string{
		"--header|X-Team: made up|-y": "--header|X-Team: *|-y", "run|-e|DB=made up|-e|HOME|image": "run|-e|DB=*|-e|HOME|image",
		"--password=Top&a=b;made up": "--password=*", "--db-pass|$ecret": "--db-pass|*", "--env=DB=madeup": "--env=DB=*",
		"-y|@scope/server@1.2.3|--port=80|-e|A=${A}": "-y|@scope/server@1.2.3|--port=80|-e|A=${A}",
	} {
		node, _ := maskedField(t, "args", strings.Split(arguments, "|"))
		if got := strings.ReplaceAll(strings.Join(node.Texts(), "|"), redact.Mask, "*"); got != want {
			t.Errorf("%s is shown as %s, want %s", arguments, got, want)
		}
	}
}

func TestPlaceholdersRaiseNoWarning(t *testing.T) {
	for value, want := range map[string]int{
		"user:pass@tcp(host)/db": 0, "<database address>": 0, "{{ database }}": 0, "$(cat dsn.txt)": 0, "/run/s3/db-v10.txt": 0,
		"$Zq4" + "hunt3rX9w": 1,
	} {
		if _, faults := maskedField(t, "env", map[string]string{"MYSQL_DSN": value}); len(faults) != want {
			t.Errorf("%q raises %v", value, faults)
		}
	}
}

func TestAPluginsAddressStaysReadable(t *testing.T) {
	const address = "https://git.example/42Tools/plugin.git"
	if node, _ := maskedField(t, "source", map[string]string{"url": address}); node.Get("url").Text() != address {
		t.Errorf("it is shown as %s", node.Get("url").Text())
	}
}

func TestAPermissionRuleIsMaskedAsACommand(t *testing.T) {
	node, _ := maskedField(t, "allow", []string{"Bash(./notify.sh Zq4" + "hunt3rX9w)", "Bash(npm run test:*)"})
	if got, want := strings.Join(node.Texts(), " "), "Bash(./notify.sh "+redact.Mask+") Bash(npm run test:*)"; got != want {
		t.Errorf("they are shown as %s, want %s", got, want)
	}
}

func TestNoPlaceInAFileShowsAPassword(t *testing.T) {
	const server = "mcp_servers:\n  db:\n    command: db\n    args: [-p, §, 'it''s §']\n    # env: §\n    env:\n      DB: §\n"
	for name, text := range map[string]string{
		"settings.json": `{"apiKeyHelper": "echo §", "unknown": {"deeper": ["§"]}, "env": {"A=§": ""}, "tokens": {"§": true},
			"statusLine": {"command": "é \u00e9\ud83d\ude00 \"a\"\t-p \"§\""}, "permissions": {"allow": ["Bash(db -p§:*)"]}}`,
		"plugin.json": `{"userConfig": {"a": {"sensitive": true, "default": "§"}}, "homepage": "https://a.example/?a=§",
			"lspServers": {"go": {"command": "gopls", "initializationOptions": {"name": "§"}}}}`,
		"marketplace.json": `{"plugins": [{"source": {"url": "https://§@a.example/a.git"}}]}`,
		".mcp.json":        "{\n// §\n/* § */ \"a\": {\"url\": \"https://a.example/§/mcp\", \"oauth\": {\"a\": \"§\"}}}",
		"config.jsonc":     `{"env": {"DB": "§"},}`,
		"config.yaml":      server,
		"agent.toml":       "[mcp_servers.db]\ncommand = 'db'\nargs = [\"-p\", '§']\nenv = {A = \"§\"}\n[mcp_servers.b.env]\nB = \"§\"\n",
		"agent.md":         "---\n" + server + "hooks:\n  Stop:\n    - hooks:\n        - command: >-\n            db\n            -p §\n---\n",
		"unclosed.md":      "---\nname: a\n" + server,
	} {
		text = strings.ReplaceAll(text, "§", "Sunflower2024")
		got := MaskFile(name, text)
		if strings.HasSuffix(name, ".md") {
			got = Markdown(model.Agent, name, text).Item.Source
		}
		if strings.Contains(got, "Sun") || strings.Contains(got, "024") || !strings.Contains(got, redact.Mask) ||
			strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("%s is shown as %s", name, got)
		}
	}
}
