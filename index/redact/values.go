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
	// A variable name that ends in one of these suffixes holds a secret, as DB_PASS and GITHUB_PAT do.
	secretLastWords = []string{"_KEY", "_PASS", "_PWD", "_PAT", "_AUTH", "_DSN", "PGPASSWORD"}
	// A flag that ends in one of these suffixes takes a secret, as --db-pass does.
	secretFlagWords = []string{"-pass", "-pwd", "-pw"}

	placeholder = regexp.MustCompile(`(?i)your|example|sample|placeholder|change-?_?(me|this)|replace|dummy|fake|redacted|here$|xxx|` +
		`\.\.\.|\*\*\*|^(todo|my[-_]|test[-_])|\buser(name)?:pass(word)?(@|$)`)
	joinedWords = regexp.MustCompile(`^(?:[A-Z]?[a-z]+(?:[-_][a-z]+|[A-Z][a-z]{2,})+|[A-Z]+(?:_[A-Z]+)+)$`)
	dottedName  = regexp.MustCompile(`^[A-Za-z_]\w*(?:[?!]?\.[A-Za-z_]\w*)+[?!]?$`)
	// A variable without braces must be in capitals, since a password may start with $ too.
	reference = regexp.MustCompile(`^(?:\$\{[A-Za-z_][\w.]*(?::-|:[A-Za-z_][\w-]*)?\}|\$\{\{ *[\w.]+ *\}\}|` +
		`\$[A-Z]+(?:\d*_[A-Z\d]+)*|%[A-Z_]+%|op://[\w /.-]+)$`)
	plainPath  = regexp.MustCompile(`^(?:~|\.\.?|\$\{\w+\}|\$[A-Z_]+|/[A-Z]?[a-z.]+)(?:/[A-Z]?[a-z._-]*\d?)+$`)
	expression = regexp.MustCompile(`^(?:\$?\$\{?[A-Za-z_][\w.]*(?::-)?\}?|\$[({].*|\$|%\w+%|<.*|\{.*|[~.]*/[\w./-]*[./][\w./-]*)$`)
)

// longestSetting is the most digits that a count or a duration is expected to have. A longer number may be a secret.
const longestSetting = 6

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

// lastLetters marks the two letters that a secret's name can end in, which rules out most names quickly.
var lastLetters = func() (table [32][32]bool) {
	for _, name := range slices.Concat(secretEndings, secretLastWords, secretFlagWords) {
		last := name[len(name)-1] & 31
		table[name[len(name)-2]&31][last], table['-'&31][last], table['_'&31][last] = true, true, true
	}
	return table
}()

// SecretName reports whether a variable, key, flag or header with this name
// holds a secret.
func SecretName(name string) bool {
	if len(name) < len("pwd") || !lastLetters[name[len(name)-2]&31][name[len(name)-1]&31] {
		return false
	}
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return endsInWord(name, ending) }) ||
		slices.ContainsFunc(secretLastWords, func(word string) bool { return strings.HasSuffix(name, word) }) ||
		strings.HasPrefix(name, "--") && slices.ContainsFunc(secretFlagWords, func(word string) bool { return strings.HasSuffix(name, word) }) ||
		name == "--key" || name == "--auth" || strings.EqualFold(name, "pwd")
}

// containsSecretKeyword reports whether a name contains a word such as "password" or "token", as DB_PASSWORD_PROD and TOKEN_URL
// do. Only the value can tell whether such a name holds a secret.
func containsSecretKeyword(name string) bool {
	if !strings.Contains(name, "_") {
		return false
	}
	for word := range strings.SplitSeq(name, "_") {
		switch word {
		case "PASSWORD", "password", "PASS", "pass", "pwd", "SECRET", "secret", "TOKEN", "KEY":
			return true
		}
	}
	return false
}

// isVariableOrVaultReference reports whether a value is a variable or a vault address, and nothing more.
func isVariableOrVaultReference(value string) bool { return reference.MatchString(value) }

// IsPlaceholder reports whether a value asks its reader to put in a real one.
func IsPlaceholder(value string) bool { return placeholder.MatchString(value) }

// Live reports whether a value may be a real credential that deserves a warning, because it is not a placeholder, a variable or a path.
func Live(value string) bool {
	value = value[len(authScheme.FindString(value)):]
	return len(value) >= 8 && !IsPlaceholder(value) && !strings.Contains(value, "${") &&
		(!expression.MatchString(value) || looksGenerated(value))
}

// Harmless reports whether the value of an environment variable or header can
// be shown. All others are masked, since a name does not always give a secret away.
func Harmless(name, value string) bool {
	value = value[len(authScheme.FindString(value)):]
	return value == "" || value == Mask || isVariableOrVaultReference(value) ||
		plainPath.MatchString(value) && (!MayHoldSecret(name) || value[0] != '/' || IsSpelled(value) && !hasDigit(value)) ||
		isPlainSettingValue(value) && len(value) <= longestSetting && !SecretName(name) &&
			(!MayHoldSecret(name) || len(value) < 4 || !isNumber(value)) ||
		slices.Contains([]string{"content-type", "accept"}, strings.ToLower(name))
}

// looksGenerated reports whether text has a run of letters and digits that reads as no word, name or version.
func looksGenerated(text string) bool {
	var upper, lower, digits, numbers int
	for i := 0; i <= len(text); i++ {
		switch {
		case i < len(text) && 'a' <= text[i] && text[i] <= 'z':
			lower++
		case i < len(text) && 'A' <= text[i] && text[i] <= 'Z':
			upper++
		case i < len(text) && isDigit(text[i]):
			digits++
			if i == 0 || !isDigit(text[i-1]) {
				numbers++
			}
		default:
			length := upper + lower + digits
			if length >= 8 && (numbers > 1 || numbers == 1 && min(upper, lower) > 0) || length >= 16 && min(upper, lower)*3 >= length {
				return true
			}
			upper, lower, digits, numbers = 0, 0, 0, 0
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// looksLikeRealToken reports whether a token looks random, and not like one that was typed as an example.
func looksLikeRealToken(token string) bool {
	distinct, runs, interleaved := map[rune]bool{}, 0, 0
	for i, r := range token {
		distinct[r] = true
		if i > 0 && (r == rune(token[i-1]) || r == rune(token[i-1])+1) {
			runs++
		}
		if i > 1 && r == rune(token[i-2])+1 { // as in A1B2C3
			interleaved++
		}
	}
	return len(distinct) >= 12 && runs*4 < len(token) && interleaved*3 < len(token) && hasDigit(token) && !IsPlaceholder(token)
}

var randomRun = regexp.MustCompile(`[A-Za-z0-9]{24,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// looksRandom spots a key by its look alone: a long run of letters and digits, or a UUID.
func looksRandom(word string) bool { return len(word) >= 24 && hasDigit(randomRun.FindString(word)) }

// isNameRatherThanCredential reports whether a value is the name of something and not a credential, such as the entry name after --key, or
// a token in prose that is made of words. A value named as a password never counts, since passwords may be made of
// words.
func isNameRatherThanCredential(name, value string, mode Mode) bool {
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

func isPlainSettingValue(value string) bool {
	return isNumber(strings.TrimLeft(value, "$^~")) ||
		slices.Contains([]string{"true", "false", "null", "none", "include", "same-origin", "omit"}, strings.ToLower(value))
}

func isNumber(value string) bool { return value != "" && strings.Trim(value, "0123456789.") == "" }

func hasDigit(value string) bool { return strings.ContainsAny(value, "0123456789") }

func isDottedName(value string) bool { return dottedName.MatchString(value) }

// isOrdinaryWord reports whether the word after "Bearer" or "token:" just continues a sentence.
func isOrdinaryWord(value string) bool {
	return slices.Contains([]string{"token", "tokens", "auth", "authentication", "header", "required", "missing"}, strings.ToLower(value))
}
