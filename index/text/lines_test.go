package text

import (
	"strings"
	"testing"
)

func TestLinesTellBlocksApart(t *testing.T) {
	for name, c := range map[string]struct{ markdown, want string }{
		"a fence":                  {"a|```sh|b|```|c", "pfcfp"},
		"tildes":                   {"~~~|```|b|~~~|c", "ffcfp"},
		"a longer fence":           {"````|```|b|```|c|````|d", "ffcfcfp"},
		"nested at one length":     {"```md|```sh|b|```|c|```|d", "ffcfcfp"},
		"a span at a line's start": {"```a``` b|c", "pp"},
		"in a quotation or list":   {"> ```|> b|> ```|  ```|  b|  ```|c", "fcffcfp"},
		"never closed":             {"```|b|c", "fcc"},
		"a comment":                {"<!-- a|```|b -->|c|<!-- d -->|e", "!!!p!p"},
		"a comment in code":        {"```|<!--|```|a", "fcfp"},
	} {
		got := ""
		for line := range Lines(strings.ReplaceAll(c.markdown, "|", "\n"), 1) {
			got += string("pfc!"[line.Block])
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyProseHasHeadings(t *testing.T) {
	var got []Line
	for line := range Lines("## One\n#two\n```Bash x\n# three\n```\n", 7) {
		if level, _ := line.Heading(); level > 0 || line.Block == Code {
			got = append(got, line)
		}
	}
	if len(got) != 2 || got[0] != (Line{Number: 7, Text: "## One"}) || got[1] != (Line{10, "# three", Code, "bash"}) {
		t.Errorf("got %+v", got)
	}
}
