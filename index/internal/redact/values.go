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

	placeholder = regexp.MustCompile(`(?i)your|example|sample|placeholder|change-?_?(me|this)|replace|dummy|fake|redacted|here$|xxx|\.\.\.|\*\*\*|^(todo|my[-_]|test[-_])`)
	dottedName  = regexp.MustCompile(`^[A-Za-z_]\w*(?:[?!]?\.[A-Za-z_]\w*)+[?!]?$`)
	reference   = regexp.MustCompile(`^(?:\$\{?[A-Za-z_][\w.]*(?::-)?\}?|\$[({].*|\$|%\w+%|<.*|\{.*|op://.*|[~.]*/[\w./-]*[./][\w./-]*)$`)
)

var nameSeparators = strings.NewReplacer("-", "", "_", "")

// SecretName reports whether a variable, key, flag or header with this name
// holds a secret.
func SecretName(name string) bool {
	if name == "" || strings.IndexByte("ntdeylsh", name[len(name)-1]|0x20) < 0 {
		return false
	}
	plain := strings.ToLower(nameSeparators.Replace(name))
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(plain, ending) }) ||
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

func isSetting(value string) bool {
	return isNumber(value) || slices.Contains([]string{"true", "false", "null", "none", "include", "same-origin", "omit"}, strings.ToLower(value))
}

func isNumber(value string) bool { return value != "" && strings.Trim(value, "0123456789.") == "" }

func hasDigit(value string) bool { return strings.ContainsAny(value, "0123456789") }

func isDottedName(value string) bool { return dottedName.MatchString(value) }

// isProse tells the word after "Bearer" or "token:" in a sentence from a value.
func isProse(value string) bool {
	return slices.Contains([]string{"token", "tokens", "auth", "authentication", "header", "required", "missing"}, strings.ToLower(value))
}
