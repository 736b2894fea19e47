package parse

import (
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/redact"
)

// secretsIn finds the secrets in a tree of settings, by their place as well as
// their look. holder is the key of the map or list that holds the node.
func secretsIn(node *Node, text, holder string) []redact.Secret {
	var secrets []redact.Secret
	flag := ""
	for _, child := range node.children {
		if child.Shape != Scalar {
			secrets = append(secrets, secretsIn(child, text, child.Key)...)
			continue
		}
		name := child.Key + flag
		if flag = ""; node.Shape == List && strings.HasPrefix(child.text, "-") {
			flag = child.text
		}
		start, end := child.span(text)
		if start == end {
			continue
		}
		inside := secretsInString(child, text[start:end], start)
		named := redact.SecretName(name) && !strings.HasPrefix(child.text, "-")
		if (named || holder == "env" || holder == "headers") && !redact.Harmless(name, child.text) {
			likely := named && len(child.text) >= 8 && !redact.IsPlaceholder(child.text) && !strings.Contains(child.text, "${")
			secrets = append(secrets, redact.Secret{Start: start, End: end, Label: "the value of " + name, Likely: likely})
		}
		secrets = append(secrets, inside...)
	}
	return secrets
}

func secretsInString(node *Node, written string, offset int) []redact.Secret {
	mode := redact.Config
	if node.Key == "description" || node.Key == "prompt" {
		mode = redact.Prose
	}
	secrets := redact.Find(written, mode)
	for i := range secrets {
		secrets[i].Start += offset
		secrets[i].End += offset
	}
	return secrets
}

// span locates a scalar's text in its file. A JSON number or boolean has none,
// as a mask in its place would break the file.
func (n *Node) span(text string) (start, end int) {
	if n.end > 0 {
		if !n.Quoted {
			return 0, 0
		}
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
			faults.Add(fault.LiteralSecret, file, line, "This line holds what looks like a live secret: %s. Rotate it, and read it from the environment instead.", secret.Label)
		}
	}
}

// Prose masks the secrets in a supporting file, and reports them.
func Prose(file, text string, faults *fault.List) string {
	secrets := redact.Find(text, redact.Prose)
	reportSecrets(file, text, secrets, faults)
	return redact.Apply(text, secrets)
}
