package parse

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// shortestPIN is the number of digits from which a JSON number may be a password, and not a flag or a count.
const shortestPIN = 6

// settingsKeys are the keys that hold settings, in frontmatter and in files of data.
var settingsKeys = vocab.Names{
	"hooks", "mcpServers", "mcp-servers", "mcp_servers", "lspServers", "env", "headers",
	"allowed-tools", "allowedTools", "disallowed-tools", "disallowedTools", "tools",
}

// secretsInLines finds the secrets under settingsKeys in text that cannot be parsed, going by indentation alone.
func secretsInLines(text string) []redact.Secret {
	var secrets []redact.Secret
	end, section := 0, ""
	for line := range strings.Lines(text) {
		start := end
		end += len(line)
		value := strings.TrimLeft(line, " \t-")
		name, rest, found := strings.Cut(value, ":")
		if isKey := found && !strings.Contains(name, " ") && (rest == "" || rest[0] <= ' '); isKey {
			value = rest
		} else {
			name = ""
		}
		if line[0] > ' ' && line[0] != '#' && !strings.HasPrefix(line, "- ") {
			section = name
		}
		value = strings.Trim(value, " \t\n\"'")
		if value == "" || !settingsKeys.Has(section) {
			continue
		}
		hidden := redact.InValue(name, value)
		if vocab.RuleKeys.Has(section) {
			hidden = redact.InRules(value)
		} else if name == "command" {
			hidden = redact.InCommand(value, false)
		} else if name == "matcher" {
			hidden = nil
		}
		secrets = append(secrets, shiftSecretOffsets(hidden, start+strings.LastIndex(line, value))...)
	}
	return secrets
}

// maskingContext describes the keys that surround a value in a YAML or JSON document, which decide how strictly the value is masked.
type maskingContext struct {
	// holder is the key of the nearest map that encloses the value.
	holder string
	// settings is true inside settings, where a value is masked unless its key is known to be harmless.
	settings bool
	// freeForm is true below a key such as env, where the author chooses the key names, so that no key is known to be harmless.
	freeForm bool
	// sensitive is set inside a plugin option that is declared as sensitive.
	sensitive bool
}

// findSecretsInNode finds the secrets in a map or list, both by where a value lies and by what it looks like. key is the key that
// the node lies under.
func findSecretsInNode(node *Node, text, key string, at maskingContext) (secrets []redact.Secret) {
	if node.Shape == Map {
		at.holder = key
		at.sensitive = at.sensitive || node.Get("sensitive") != nil && node.Get("sensitive").Text() != "false"
		at.settings = at.settings || node.Get("command") != nil && node.Get("args") != nil
	}
	for i, child := range node.children {
		name, inner := cmp.Or(child.Key, key), at
		inner.settings = at.settings || settingsKeys.Has(name) && name != "tools"
		if at.settings && child.key != nil {
			secrets = append(secrets, child.key.toFileOffsets(text, secretsInKey(child, at))...)
		}
		switch {
		case child.Shape == List && inner.settings && !at.freeForm && (name == "args" || name == "command" || name == "serverCommand"):
			secrets = append(secrets, secretsInArguments(node.Get("command").Text(), child, text)...)
		case child.Shape == Scalar:
			if node.Shape == List && i > 0 && strings.HasPrefix(node.children[i-1].text, "--") && !at.settings {
				name = node.children[i-1].text
			}
			secrets = append(secrets, child.toFileOffsets(text, secretsInScalar(child, name, inner))...)
		default:
			inner.freeForm = at.freeForm || inner.settings && holdsArbitraryValues(child, name)
			secrets = append(secrets, findSecretsInNode(child, text, name, inner)...)
		}
	}
	return secrets
}

// holdsArbitraryValues reports whether a map holds arbitrary values, as env or credentials does. A server or an option that merely has
// such a name does not count.
func holdsArbitraryValues(node *Node, name string) bool {
	declares := node.Get("command") != nil || node.Get("source") != nil || node.Get("description") != nil ||
		node.Get("url") != nil && node.Get("type") != nil
	return name == "env" || name == "headers" ||
		!declares && (vocab.FreeFormKeys.Has(name) || node.Shape == Map && redact.MayHoldSecret(name))
}

func secretsInKey(node *Node, at maskingContext) []redact.Secret {
	key := node.Key
	if cut := strings.IndexAny(key, "=:"); cut >= 0 && at.freeForm {
		return shiftSecretOffsets(redact.InValue("password", key[cut+1:]), cut+1)
	}
	isVariable := key == strings.ToUpper(key) && (strings.Contains(key, "_") || len(key) < 8)
	inUnknown := at.freeForm || node.Shape == Scalar && !vocab.NameMaps.Has(at.holder) && !vocab.NameKeys.Has(key)
	if inUnknown && !isVariable && strings.ContainsAny(key, "0123456789") && !redact.IsSpelled(key) {
		return redact.InValue("", key)
	}
	return redact.Find(key, redact.Config)
}

func secretsInArguments(program string, list *Node, text string) (secrets []redact.Secret) {
	arguments := list.Texts()
	if list.Key == "args" {
		arguments = append([]string{program}, arguments...)
	}
	found := redact.InArguments(arguments)[len(arguments)-len(list.Texts()):]
	flag := ""
	for _, child := range list.children {
		if child.Shape != Scalar {
			secrets = append(secrets, findSecretsInNode(child, text, "", maskingContext{settings: true, freeForm: true})...)
			continue
		}
		hidden := append(found[0], redact.Find(child.text, redact.Config)...)
		if redact.SecretName(flag) && len(found[0]) > 0 {
			hidden = append(hidden, markWholeValueSecret(child, flag))
		}
		secrets = append(secrets, child.toFileOffsets(text, hidden)...)
		flag, found = "", found[1:]
		if strings.HasPrefix(child.text, "-") {
			flag = child.text
		}
	}
	return secrets
}

func markWholeValueSecret(node *Node, name string) redact.Secret {
	return redact.Secret{End: len(node.text), Label: "the value of " + name, Likely: redact.SecretName(name) && redact.Live(node.text)}
}

// secretsInScalar finds the secrets in one value. Their offsets are within the value, not within the file.
func secretsInScalar(node *Node, name string, at maskingContext) []redact.Secret {
	value, known := node.text, at.settings && !at.freeForm
	isSecret := at.sensitive && (name == "default" || name == "options") || at.settings && redact.MayHoldSecret(name)
	if node.isUnquotedJSONScalar() && (value == "true" || value == "false" || len(value) < shortestPIN && (!isSecret || len(value) < 4) ||
		!at.settings && !redact.SecretName(name) || known && !isSecret && isDurationOrLimitKey(name)) {
		return nil
	}
	if vocab.ProseKeys.Has(name) && !at.freeForm {
		return redact.Find(value, redact.Prose)
	}
	secrets := redact.Find(value, redact.Config)
	switch {
	case known && (vocab.CommandKeys.Has(name) || name == "args" || at.holder == "hooks" && node.Key != "" && isOtherToolsHookKey(name)):
		if name == "args" {
			return append(secrets, shiftSecretOffsets(redact.InCommand("./x "+value, false), -len("./x "))...)
		}
		return append(secrets, redact.InCommand(value, false)...)
	case known && vocab.HelperKeys.Has(name):
		return append(secrets, redact.InCommand(value, true)...)
	case known && vocab.RuleKeys.Has(name):
		return append(secrets, redact.InRules(value)...)
	case known && vocab.AddressKeys.Has(name):
		return append(secrets, redact.InAddress(value, slices.Contains([]string{"source", "repository", "author", "owner"}, at.holder))...)
	case known && (vocab.NameKeys.Has(name) || vocab.PageKeys.Has(name) || vocab.NameMaps.Has(at.holder)),
		name == "agent" && at.holder == "settings":
		return append(secrets, redact.InAddress(value, true)...)
	case known && name == "default" && !isSecret:
		return append(secrets, redact.InValue(at.holder, value)...)
	case isSecret && at.sensitive && value != "", (at.settings || redact.SecretName(name)) && !redact.Harmless(name, value):
		return append([]redact.Secret{markWholeValueSecret(node, name)}, secrets...)
	}
	return secrets
}

// isDurationOrLimitKey reports whether a key holds a duration or a limit, which may be a long number.
func isDurationOrLimitKey(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "timeout") || strings.Contains(name, "interval") || strings.HasPrefix(name, "max")
}

// isOtherToolsHookKey reports whether a key under "hooks" is a name that another program gives to a script, and not a field
// of a Claude Code hook handler.
func isOtherToolsHookKey(name string) bool {
	_, isEvent := vocab.EventNamed(name)
	return isEvent || strings.HasPrefix(name, "pre") || strings.HasPrefix(name, "post") || strings.HasPrefix(name, "on_")
}

func shiftSecretOffsets(secrets []redact.Secret, offset int) []redact.Secret {
	for i := range secrets {
		secrets[i].Start += offset
		secrets[i].End += offset
	}
	return secrets
}

func reportSecrets(file, text string, secrets []redact.Secret, faults *fault.List) {
	// A personal file, such as settings.local.json, is the right place for a secret, so secrets there are not reported.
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

// Masked is a text with its secrets masked, and the faults that report those secrets.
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
