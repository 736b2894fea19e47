package parse

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/redact"
)

// shortestPIN tells a password written as a JSON number from a flag or a count.
const shortestPIN = 6

// settingsKeys are the frontmatter keys that hold settings, not prose.
var settingsKeys = []string{"hooks", "mcpServers", "mcp-servers", "env", "allowed-tools"}

// secretsInLines finds the secrets under settingsKeys by indentation alone.
func secretsInLines(text string) []redact.Secret {
	var secrets []redact.Secret
	end, inSettings, holderIndent := 0, false, -1
	for line := range strings.Lines(text) {
		start := end
		end += len(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		if name == "" {
			continue
		}
		if indent == 0 && !strings.HasPrefix(line, "- ") {
			inSettings = slices.Contains(settingsKeys, name)
		}
		if !inSettings {
			continue
		}
		if indent <= holderIndent {
			holderIndent = -1
		}
		isHolder := hidesValues(name)
		if value = strings.Trim(value, " \t\"'"); (holderIndent >= 0 || isHolder) && value != "" {
			at := start + strings.LastIndex(line, value)
			secrets = append(secrets, redact.Secret{Start: at, End: at + len(value)})
		} else if isHolder {
			holderIndent = indent
		}
		secrets = append(secrets, shifted(redact.Find(line, redact.Command), start)...)
	}
	return secrets
}

// secretsIn finds the secrets in a tree of settings, by their place as well as
// their look. holder is the key of the map or list that holds the node.
func secretsIn(node *Node, text, holder string) []redact.Secret {
	var secrets []redact.Secret
	flag := ""
	for _, child := range node.children {
		if child.Shape != Scalar {
			secrets = append(secrets, secretsIn(child, text, holderOf(child, holder))...)
			continue
		}
		name, before := child.Key+flag, flag
		if flag = ""; node.Shape == List && strings.HasPrefix(child.text, "-") {
			flag = child.text
		}
		start, end := child.span(text)
		if start == end {
			continue
		}
		inside := shifted(redact.Find(text[start:end], modeOf(child, holder)), start)
		named := redact.SecretName(name) && (node.Shape == Map || !strings.HasPrefix(child.text, "-"))
		bare := child.end > 0 && !child.Quoted
		if bare && (!named || len(child.text) < shortestPIN) {
			continue
		}
		if (named || hidesValues(holder)) && !redact.Harmless(name, child.text) {
			likely := named && redact.Live(child.text)
			secrets = append(secrets, redact.Secret{Start: start, End: end, Label: "the value of " + name, Likely: likely, Quote: bare})
		}
		if secret, found := redact.Argument(before, text[start:end]); found && holder == "args" {
			inside = append(inside, shifted([]redact.Secret{secret}, start)...)
		}
		secrets = append(secrets, inside...)
	}
	return secrets
}

func hidesValues(key string) bool { return key == "env" || key == "headers" }

// holderOf names a map or list by its key. A list within env or headers is part of them.
func holderOf(node *Node, outer string) string {
	if hidesValues(outer) && node.Shape == List && node.Key != "args" {
		return outer
	}
	return node.Key
}

func modeOf(scalar *Node, holder string) redact.Mode {
	if strings.HasPrefix(scalar.text, "Bash(") {
		return redact.Command
	}
	// A manifest's addresses name accounts and repositories, which need not read as words.
	if scalar.Key == "url" && slices.Contains([]string{"source", "repository", "author", "owner"}, holder) {
		return redact.Config
	}
	switch cmp.Or(scalar.Key, holder) {
	case "description", "prompt", "content":
		return redact.Prose
	case "command", "args", "url", "headersHelper", "apiKeyHelper", "otelHeadersHelper", "awsAuthRefresh", "awsCredentialExport":
		return redact.Command
	}
	return redact.Config
}

func shifted(secrets []redact.Secret, offset int) []redact.Secret {
	for i := range secrets {
		secrets[i].Start += offset
		secrets[i].End += offset
	}
	return secrets
}

// span locates a scalar's text in its file.
func (n *Node) span(text string) (start, end int) {
	if n.end > 0 {
		return n.start, n.end
	}
	// A YAML scalar may be folded or escaped, so it is followed word by word.
	start, end = -1, n.start
	for word := range strings.FieldsFuncSeq(n.text, func(r rune) bool { return r <= ' ' || r == '"' || r == '\'' || r == '\\' }) {
		at := strings.Index(text[end:], word)
		if at < 0 {
			break
		}
		if start < 0 {
			start = end + at
		}
		end += at + len(word)
	}
	if start < 0 {
		return 0, 0
	}
	return start, end
}

func reportSecrets(file, text string, secrets []redact.Secret, faults *fault.List) {
	// A personal file is where a secret belongs.
	if name := path.Base(file); strings.Contains(name, ".local.") || name == ".claude.json" {
		return
	}
	var lines lineTable
	reported := map[int]bool{}
	for _, secret := range secrets {
		if !secret.Likely {
			continue
		}
		if lines.starts == nil {
			lines = newLineTable(text)
		}
		if line := lines.lineAt(secret.Start); !reported[line] {
			reported[line] = true
			faults.AddAbout(fault.LiteralSecret, secret.Label, file, line,
				"This line holds what looks like a live secret: %s. Rotate it, and read it from the environment instead.", secret.Label)
		}
	}
}

// Masked is a text without its secrets, and the faults that they were.
type Masked struct {
	Text   string
	Faults fault.List
}

// Prose masks the secrets in a Markdown file, and reports them.
func Prose(file, text string) Masked {
	var faults fault.List
	secrets := redact.Find(text, redact.Prose)
	reportSecrets(file, text, secrets, &faults)
	return Masked{redact.Apply(text, secrets), faults}
}
