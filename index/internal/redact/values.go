package redact

import (
	"regexp"
	"slices"
	"strings"
)

var (
	secretEndings = []string{
		"token", "secret", "password", "passwd", "passphrase", "apikey", "accesskey", "secretkey", "privatekey",
		"authkey", "signingkey", "encryptionkey", "licensekey", "masterkey", "servicekey", "accountkey",
		"credential", "credentials", "authorization", "cookie",
	}
	// As the last word of a longer name, these are secrets too: DB_PASS, GITHUB_PAT.
	secretLastWords = []string{"_KEY", "_PASS", "_PWD", "_PAT", "_AUTH", "_DSN", "PGPASSWORD"}

	placeholder = regexp.MustCompile(`(?i)your|example|sample|placeholder|change-?_?(me|this)|replace|dummy|fake|redacted|here$|xxx|` +
		`\.\.\.|\*\*\*|^(todo|my[-_]|test[-_])`)
	joinedWords = regexp.MustCompile(`^(?:[A-Z]?[a-z]+(?:[-_][a-z]+|[A-Z][a-z]{2,})+|[A-Z]+(?:_[A-Z]+)+)$`)
	dottedName  = regexp.MustCompile(`^[A-Za-z_]\w*(?:[?!]?\.[A-Za-z_]\w*)+[?!]?$`)
	reference   = regexp.MustCompile(`^(?:\$?\$\{?[A-Za-z_][\w.]*(?::-)?\}?|\$[({].*|\$|%\w+%|<.*|\{.*|op://.*|` +
		`[~.]*/[\w./-]*[./][\w./-]*)$`)
)

// endsInWord reports whether name ends in a lower-case word, letter case and
// separators aside.
func endsInWord(name, word string) bool {
	for ; name != "" && word != ""; name = name[:len(name)-1] {
		switch last := name[len(name)-1]; {
		case last|0x20 == word[len(word)-1]:
			word = word[:len(word)-1]
		case last != '-' && last != '_':
			return false
		}
	}
	return word == ""
}

// lastLetters turns most names away at a glance.
var lastLetters = func() (table [256]bool) {
	for _, name := range slices.Concat(secretEndings, secretLastWords) {
		table[name[len(name)-1]|0x20] = true
	}
	return table
}()

// SecretName reports whether a variable, key, flag or header with this name
// holds a secret.
func SecretName(name string) bool {
	if len(name) < len("_KEY") || !lastLetters[name[len(name)-1]|0x20] {
		return false
	}
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return endsInWord(name, ending) }) ||
		slices.ContainsFunc(secretLastWords, func(word string) bool { return strings.HasSuffix(name, word) }) ||
		name == "--key" || name == "--pass" || name == "--auth"
}

// IsReference reports whether a value only points at a secret: a variable, a
// template slot, a vault address or a file.
func IsReference(value string) bool {
	if fallback := strings.Index(value, ":-"); fallback >= 0 && strings.HasPrefix(value, "${") && !strings.HasSuffix(value, ":-}") {
		return false
	}
	return value == Mask || reference.MatchString(value)
}

// IsPlaceholder reports whether a value asks its reader to put in a real one.
func IsPlaceholder(value string) bool { return placeholder.MatchString(value) }

// Harmless reports whether the value of an environment variable or header can
// be shown. All others are masked, since a name does not always give a secret away.
func Harmless(name, value string) bool {
	value = value[len(authScheme.FindString(value)):]
	return value == "" || IsReference(value) || isSetting(value) && !SecretName(name)
}

// looksLive tells a random token from one typed as an example.
func looksLive(token string) bool {
	distinct, runs := map[rune]bool{}, 0
	for i, r := range token {
		distinct[r] = true
		if i > 0 && (r == rune(token[i-1]) || r == rune(token[i-1])+1) {
			runs++
		}
	}
	return len(distinct) >= 12 && runs*4 < len(token) && hasDigit(token) && !IsPlaceholder(token)
}

var randomRun = regexp.MustCompile(`[A-Za-z0-9]{24,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// looksRandom spots a key by its look alone: a long run of letters and digits, or a UUID.
func looksRandom(word string) bool { return len(word) >= 24 && hasDigit(randomRun.FindString(word)) }

// isLabel tells the name of a thing from a credential: the entry after --key,
// or in prose a token spelt as words. A password may well be words.
func isLabel(name, value string, mode Mode) bool {
	if len(value) > longestExample {
		return false
	}
	if name == "--key" {
		return !slices.ContainsFunc(strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("-_/:.", r) }),
			func(run string) bool { return len(run) >= 10 && hasDigit(run) })
	}
	lower := strings.ToLower(name)
	isPassword := strings.Contains(lower, "pass") || strings.Contains(lower, "pwd") || strings.Contains(lower, "secret")
	return mode == Prose && !isPassword && joinedWords.MatchString(value)
}

func isSetting(value string) bool {
	return isNumber(strings.TrimLeft(value, "$^~")) ||
		slices.Contains([]string{"true", "false", "null", "none", "include", "same-origin", "omit"}, strings.ToLower(value))
}

func isNumber(value string) bool { return value != "" && strings.Trim(value, "0123456789.") == "" }

func hasDigit(value string) bool { return strings.ContainsAny(value, "0123456789") }

func isDottedName(value string) bool { return dottedName.MatchString(value) }

// isProse tells the word after "Bearer" or "token:" in a sentence from a value.
func isProse(value string) bool {
	return slices.Contains([]string{"token", "tokens", "auth", "authentication", "header", "required", "missing"}, strings.ToLower(value))
}
