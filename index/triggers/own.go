package triggers

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
)

// Header is how File starts. Entries follow it.
const Header = "version: 1\ntests:\n"

var ownKeys = []string{"request", "expect", "reject", "nobody", "folder"}

// Entry writes a test as the lines to add to the end of File.
func Entry(test Test) string {
	// Go's escapes are all valid between the double quotes of YAML.
	entry := "  - request: " + strconv.Quote(strings.ToValidUTF8(strings.TrimSpace(test.Request), "\uFFFD")) + "\n"
	add := func(key string, values ...string) {
		quoted := make([]string, len(values))
		for i, value := range values {
			quoted[i] = quoteName(value)
		}
		if len(values) == 1 {
			entry += "    " + key + ": " + quoted[0] + "\n"
		} else if len(values) > 1 {
			entry += "    " + key + ": [" + strings.Join(quoted, ", ") + "]\n"
		}
	}
	add("expect", test.Expect...)
	add("reject", test.Reject...)
	if test.Nobody {
		entry += "    nobody: true\n"
	}
	if test.Folder != "" {
		add("folder", test.Folder)
	}
	return entry
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z][\w./-]*(:[\w./-]+)*$`)
	yamlWord  = regexp.MustCompile(`(?i)^(null|true|false|yes|no|on|off|y|n)$`)
)

func quoteName(name string) string {
	if plainName.MatchString(name) && !yamlWord.MatchString(name) {
		return name
	}
	return strconv.Quote(strings.ToValidUTF8(name, "\uFFFD"))
}

// parseOwn reads File. An entry with a mistake is left out, and the others still run.
func parseOwn(text string) (file testFile) {
	root, err := parse.Versioned(text, Version)
	if err != nil {
		return unreadable(err.Line, err.Cause)
	}
	if !root.Is(parse.Null) && root.Get("version") == nil {
		return unreadable(1, fmt.Sprintf(`it needs "version: %d"`, Version))
	}
	for _, section := range root.Pairs() {
		switch section.Key {
		case "version":
		case "tests":
			for _, entry := range section.Items() {
				if test, mistake := parseOwnEntry(entry); mistake != "" {
					file.leaveOut(entry.Line, mistake)
				} else {
					file.add(entry.Get("request"), test)
				}
			}
		default:
			file.leaveOut(section.Line, fmt.Sprintf("%q is not a key here; the keys are version and tests", mask(section.Key)))
		}
	}
	return file
}

func parseOwnEntry(entry *parse.Node) (test Test, mistake string) {
	for _, pair := range entry.Pairs() {
		switch {
		case !slices.Contains(ownKeys, pair.Key):
			return test, fmt.Sprintf("%q is not a key of a test; the keys are %s", mask(pair.Key), strings.Join(ownKeys, ", "))
		case entry.Get(pair.Key) != pair:
			return test, fmt.Sprintf(`%q is set twice; start each test with "- "`, pair.Key)
		case len(pair.Texts()) != len(pair.Items()), pair.Is(parse.List) && pair.Key != "expect" && pair.Key != "reject":
			return test, fmt.Sprintf("%q takes plain text", pair.Key)
		}
	}
	test = Test{Line: entry.Line, Expect: names(entry.Get("expect")), Reject: names(entry.Get("reject"))}
	nobody, isFlag := flag(entry.Get("nobody"))
	if folder := strings.TrimSpace(entry.Get("folder").Text()); folder != "" {
		test.Folder = mask(path.Clean(strings.ReplaceAll(folder, `\`, "/")))
	}
	switch test.Nobody = nobody; {
	case !isFlag && entry.Get("nobody") != nil:
		mistake = `"nobody" takes true or false`
	case nobody && len(test.Expect) > 0:
		mistake = `a test cannot have both "expect" and "nobody"`
	case !nobody && len(test.Expect)+len(test.Reject) == 0:
		mistake = `a test needs "request", and one of "expect", "reject" and "nobody: true"`
	}
	return test, mistake
}

// names returns the names in a value, without the slash or at sign with which people call them.
func names(node *parse.Node) (all []string) {
	for _, name := range node.Texts() {
		if name = strings.TrimLeft(strings.TrimSpace(name), "/@"); name != "" {
			all = append(all, mask(name))
		}
	}
	return all
}

func flag(node *parse.Node) (value, valid bool) {
	text := strings.ToLower(node.Text())
	return text == "true", text == "true" || text == "false"
}

func mask(text string) string { return redact.Text(text, redact.Prose) }
