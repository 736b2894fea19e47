package parse

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// summary writes faults as "rule:line".
func summary(faults fault.List) string {
	var parts []string
	for _, f := range faults {
		parts = append(parts, fmt.Sprintf("%s:%d", f.Rule, f.Line))
	}
	return strings.Join(parts, " ")
}

var asTyped = []struct{ name, text, description, faults string }{
	{"plain", "---\ndescription: Ship it.\n---\nBody", "Ship it.", ""},
	{"spaces after the markers", "--- \ndescription: Ship it.\n---\t", "Ship it.", ""},
	{"folded", "---\ndescription: >-\n  Ship\n  it.\n---\n", "Ship it.", ""},
	{"a rule inside a block", "---\ndescription: |\n  a\n  ---\n  b\n---\n", "a\n---\nb", ""},
	{"unquoted colon", "---\ndescription: Use when: it's late\n---\n", "Use when: it's late", ""},
	{"two hints", "---\ndescription: Fix\nargument-hint: [a] [b]\n---\n", "Fix", ""},
	{"brackets", "---\ndescription: [draft]\n---\n", "[draft]", ""},
	{"number", "---\ndescription: 1.10\n---\n", "1.10", ""},
	{"empty head", "---\n---\n\nFirst line.\n", "First line.", ""},
	{"no head", "\nFirst line.\n", "First line.", ""},
	{"a horizontal rule", "---\nFirst line.\n", "---", ""},
	{"a meant comment", "---\ndescription: Ship # later\n---\n", "Ship", ""},
	{"a channel", "---\ndescription: Tell #ops\n---\n", "Tell", "cut-by-hash:2"},
	{"repeated key", "---\ndescription: a\ndescription: b\n---\n", "b", "duplicate-key:3"},
	{"bad flag", "---\ndescription: a\nuser-invocable: maybe\n---\n", "a", "invalid-value:3"},
	{"open quote", "---\nname: a\ndescription: \"b\n---\nBody", "Body", "invalid-frontmatter:3"},
	{"no space after the colon", "---\ndescription:a\n---\nBody", "Body", "invalid-frontmatter:2"},
	{"a pasted space", "---\nname: a\ndescription:\u00a0a\nmodel: b\n---\nBody", "Body", "invalid-frontmatter:3"},
	{"a colour code", "---\nname: a\ndescription: \x1b[0m\n---\nBody", "Body", "invalid-frontmatter:3"},
	{"never closed", "---\ndescription: a\n", "---", "invalid-frontmatter:1"},
	{"blank line first", "\n---\ndescription: a\n---\n", "---", "frontmatter-not-first:2"},
	{"no opening marker", "description: a\n---\n", "description: a", "frontmatter-not-first:1"},
	{"a long dash", "—\ndescription: a\n—\n", "—", "frontmatter-not-first:1"},
	{"an alias of itself", "---\nmetadata: &a [*a]\n---\nBody", "Body", "past-limit:2"},
}

func TestFrontmatterAsTyped(t *testing.T) {
	for _, c := range asTyped {
		d := Markdown(model.Skill, "SKILL.md", c.text)
		item, faults := d.Item, d.Faults
		if item.Description != c.description || summary(faults) != c.faults {
			t.Errorf("%s: got %q with %q, want %q with %q", c.name, item.Description, summary(faults), c.description, c.faults)
		}
	}
}

func TestFieldsAreTyped(t *testing.T) {
	for _, c := range []struct {
		kind model.Kind
		head string
		want model.Fields
	}{
		{model.Skill, "disable-model-invocation: Yes\nuser-invocable: 0", model.Fields{DisableModelInvocation: true, HiddenFromMenu: true}},
		{model.Skill, "argument-hint: [file]", model.Fields{ArgumentHint: "[file]"}},
		{model.Skill, "allowed-tools: Read Bash(git add *)", model.Fields{AllowedTools: []string{"Read", "Bash(git add *)"}}},
		{model.Skill, "paths: **/*.{ts,tsx}, docs/**", model.Fields{Paths: []string{"**/*.{ts,tsx}", "docs/**"}}},
		{model.Rule, "paths: [*.go, *.mod]", model.Fields{Paths: []string{"*.go", "*.mod"}}},
		{model.Command, "name: other\npaths: a", model.Fields{}},
		{model.Agent, "allowed-tools: Read\ncolor: teal", model.Fields{}},
		{model.Agent, "tools: [Agent(a, b), Read]", model.Fields{Tools: []string{"Agent(a, b)", "Read"}}},
		{model.Agent, "tools:\n- Read # look\n- Grep", model.Fields{Tools: []string{"Read", "Grep"}}},
		{model.Agent, "tools: []", model.Fields{Tools: []string{}}},
		{model.Agent, "tools: *", model.Fields{}},
		{model.Agent, "skills: a, b\nmaxTurns: 4", model.Fields{Skills: []string{"a", "b"}, MaxTurns: 4}},
		{model.Agent, "mcpServers:\n  - db\n  - web: {command: x}", model.Fields{MCPServers: []string{"db", "web"}}},
	} {
		d := Markdown(c.kind, "a.md", "---\n"+c.head+"\n---\n")
		if got, faults := d.Item.Fields, d.Faults; !reflect.DeepEqual(got, c.want) || faults != nil {
			t.Errorf("%s %q: got %+v with %v", c.kind, c.head, got, faults)
		}
	}
}

func TestEveryDocumentedFieldIsRead(t *testing.T) {
	samples := map[string]string{"number": "100000", "map": "{cacheTtl: 5m}", "true or false": "true"}
	for _, kind := range model.Kinds() {
		for _, field := range vocab.Fields(kind) {
			value, typed := samples[field.Type]
			switch {
			case field.Key == "hooks": // items of their own
				continue
			case field.Values != nil:
				value = field.Values[0]
			case field.Key == "user-invocable":
				value = "false"
			case !typed:
				value = "x"
			}
			item := Markdown(kind, "a.md", "---\n"+field.Key+": "+value+"\n---\n").Item
			if reflect.DeepEqual(item.Fields, model.Fields{}) && item.Description == "" {
				t.Errorf("%s of a %s is not read", field.Key, kind)
			}
		}
	}
}

func TestLimitsAtTheirEdge(t *testing.T) {
	nested := func(n int) string { return "a: " + strings.Repeat("[", n) + strings.Repeat("]", n) }
	values := func(n int) string { return "a: [" + strings.Repeat("1,", n-2) + "]" }
	sized := func(n int) string { return "a: " + strings.Repeat("x", n-len("---\na: \n")) }
	for head, want := range map[string]string{
		nested(MaxNesting): "", nested(MaxNesting + 1): "past-limit:2",
		values(MaxNodes): "", values(MaxNodes + 1): "past-limit:2",
		sized(MaxFrontmatter): "", sized(MaxFrontmatter + 1): "past-limit:1",
	} {
		if faults := Markdown(model.Skill, "a.md", "---\n"+head+"\n---\n").Faults; summary(faults) != want {
			t.Errorf("a head of %d bytes gives %q, want %q", len(head), summary(faults), want)
		}
	}
}

func TestSettingsInFrontmatterAreMasked(t *testing.T) {
	const server = "mcpServers:\n  - db:\n      command: db\n      env:\n        LOGIN: madeup\n"
	for _, text := range []string{
		"---\n" + server + "---\n",
		"---\ndescription: Use when: asked\n" + server + "---\n",
		"---\nmcpServers: [{数据库数据库数据库: {command: db, env: {LOGIN: madeup}}}]\n---\n",
		"---\nmcpServers:\n  - db:\n      env:\n        LOGIN: >\n          madeup\n          madeup\n---\n",
		"---\ndescription: \"never closed\n" + server + "---\n",
		"---\n" + server,
		"\n---\n" + server + "---\n",
		"---\nmetadata:\n  password: *madeup\n---\nenv: a",
	} {
		d := Markdown(model.Agent, "a.md", text)
		shown, _ := json.Marshal([]any{d.Item, d.Item.Body, d.Lost, d.Faults})
		if !strings.Contains(text, "metadata") {
			shown = append(shown, d.Item.Source...)
		}
		if strings.Contains(string(shown), "madeup") || strings.Count(d.Item.Source, "\n") != strings.Count(text, "\n") {
			t.Errorf("%q gives %s", text, shown)
		}
	}
}

func TestImportsLeaveOutCodeAndComments(t *testing.T) {
	text := "See @a.md, and @my\\ b.md.\n`@c.md` me@d.md\n```\n@e.md\n```\n<!--\n@f.md\n-->\n@~/g.md"
	if got, want := Imports(text), []Import{{"a.md", 1}, {"my b.md", 1}, {"~/g.md", 9}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWorkflowMeta(t *testing.T) {
	item := Workflow("a.js", "export const meta = {\n name: 'audit',\n description: \"Audit it\",\n phases: [{name: 'x'}]}").Item
	if item.Fields.Name != "audit" || item.Description != "Audit it" {
		t.Errorf("got %q, %q", item.Fields.Name, item.Description)
	}
}

func FuzzMarkdown(f *testing.F) {
	for _, c := range asTyped {
		f.Add(c.text)
	}
	f.Add("---\nhooks:\n  Stop:\n    - hooks: [{type: command, command: \"run --token a1b2c3d4\"}]\nenv: {A: 'b c'}\ntools:\n  - Read\n" +
		"---\nBody\n")
	f.Fuzz(func(t *testing.T, text string) {
		d := Markdown(model.Agent, "a.md", text)
		item := d.Item
		if strings.Count(item.Source, "\n") != strings.Count(text, "\n") || !strings.HasSuffix(item.Source, item.Body) {
			t.Fatalf("the source %q does not fit the text, or the body %q", item.Source, item.Body)
		}
		if above := strings.TrimSuffix(item.Source, item.Body); item.Body != "" && strings.Count(above, "\n") != item.BodyLine-1 {
			t.Fatalf("the body does not start on line %d", item.BodyLine)
		}
		if d.Lost != "" && d.Faults == nil {
			t.Fatal("the frontmatter was lost without a fault")
		}
	})
}

func FuzzSplitList(f *testing.F) {
	for _, seed := range []string{"Read, Grep", "Read Bash(git add *)", "[Agent(a, b), 'Read']", "*.{a,b}", "Bash(", ",,"} {
		f.Add(seed, true)
	}
	kept := func(text string) string {
		dropped := func(r rune) bool { return r < '(' || r > 'z' || strings.ContainsRune(",[]", r) }
		return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, ""), dropped), "")
	}
	f.Fuzz(func(t *testing.T, text string, onSpaces bool) {
		entries := SplitList(text, onSpaces)
		if slices.Contains(entries, "") || kept(strings.Join(entries, "")) != kept(text) {
			t.Fatalf("SplitList(%q) = %q", text, entries)
		}
	})
}
