// Package redact masks secrets in text. Line numbers stay as they were, and
// JSON and YAML stay valid.
package redact

import (
	"slices"
	"strings"
)

// Mask stands in for a secret.
const Mask = "••••••"

// Mode tells how readily a value is taken for a secret.
type Mode int

const (
	// Prose is the mode for Markdown bodies, where `token = getToken()` is an example and must stay readable.
	Prose Mode = iota
	// Config is for settings and commands, where any literal may be a real secret.
	Config
	// Command is like Config, but for a program's output, where a secret may appear with no name beside it. Any word that
	// does not look like a name is hidden.
	Command
)

// Secret is a stretch of text to be masked.
type Secret struct {
	Start, End int
	// Label says what sort of secret this is, without revealing the secret. Findings are identified by the label, so
	// changing a label invalidates users' baseline files.
	Label string
	// Likely is true if the secret looks like a real credential, and not like an example.
	Likely bool
	// Quote is true if the secret is a JSON number, so that the mask must be put in quotes to keep the JSON valid.
	Quote bool
}

// Text returns text with its secrets masked.
func Text(text string, mode Mode) string {
	secrets := Find(text, mode)
	if mode == Config {
		secrets = append(secrets, findSecretsInEnvAndHeaders(text)...)
	}
	return Apply(text, secrets)
}

// Apply masks the given stretches, which may overlap.
func Apply(text string, secrets []Secret) string {
	if len(secrets) == 0 {
		return text
	}
	slices.SortStableFunc(secrets, func(a, b Secret) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for _, secret := range secrets {
		if secret.End <= done {
			continue
		}
		if secret.Start >= done {
			out.WriteString(text[done:secret.Start])
			if secret.Quote {
				out.WriteString(`"` + Mask + `"`)
			} else {
				out.WriteString(Mask)
			}
		}
		// When a secret spans several lines, the later lines keep their indentation, so that YAML stays valid.
		for _, line := range strings.Split(text[max(done, secret.Start):secret.End], "\n")[1:] {
			out.WriteString("\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))])
		}
		done = secret.End
	}
	out.WriteString(text[done:])
	return out.String()
}

const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

var wordByte = func() (table [256]bool) {
	for _, c := range []byte(wordBytes) {
		table[c] = true
	}
	return table
}()

// Find locates the secrets in text. It makes one pass, word by word, since
// every byte of every file comes through here.
func Find(text string, mode Mode) []Secret {
	var secrets []Secret
	for at := 0; at < len(text); {
		if mode != Command {
			at = skipPlainWords(text, at)
		}
		for at < len(text) && !wordByte[text[at]] {
			at++
		}
		start := at
		for at < len(text) && wordByte[text[at]] {
			at++
		}
		if start == at || mode != Command && !mayStartSecret(text, start, at) {
			continue
		}
		if secret, found := (secretScanner{text, mode}).findSecretAtWord(start, at); found {
			secrets = append(secrets, secret)
			at = max(at, secret.End)
		}
	}
	return secrets
}

// signalPairs lists the pairs of bytes, as a set of first and a set of second bytes, of which one is in or just after any short word that
// mayStartSecret accepts.
var signalPairs = [][2]string{{wordBytes, ":=\\\"'*`."}, {"-", wordBytes}, {" ", "=:"}, {"r", " "}}

// byteRoles has a bit in first and in second for each of signalPairs that a byte can open and close. inWord is all ones for a word's byte.
var byteRoles = func() (table [256]struct{ first, second, inWord, _ uint8 }) {
	for bit, pair := range signalPairs {
		for _, c := range []byte(pair[0]) {
			table[c].first |= 1 << bit
		}
		for _, c := range []byte(pair[1]) {
			table[c].second |= 1 << bit
		}
	}
	for _, c := range []byte(wordBytes) {
		table[c].inWord = 0xff
	}
	return table
}()

// skipPlainWords returns an offset before which mayStartSecret accepts no word. It is fast because it does not branch at the ends of words.
func skipPlainWords(text string, from int) int {
	var length, opened uint8
	for at := from; at < len(text); at++ {
		roles := &byteRoles[text[at]]
		length = (length + 1) & roles.inWord
		if opened&roles.second != 0 || length >= shortestToken {
			for at--; at > from && wordByte[text[at-1]]; {
				at--
			}
			return at
		}
		opened = roles.first
	}
	return len(text)
}

// mayStartSecret cheaply rules out most words, by their length and the byte after them.
func mayStartSecret(text string, start, end int) bool {
	if end-start >= shortestToken || text[start] == '-' && end-start > 1 {
		return true
	}
	if end+1 >= len(text) {
		return false
	}
	switch text[end] {
	case ':', '=', '\\':
		return true
	case '"', '\'':
		return !wordByte[text[end+1]]
	case '*', '`':
		rest := text[end+1:]
		return rest[0] == ':' || strings.HasPrefix(rest, "*:") || strings.HasPrefix(rest, " =")
	case '.':
		return strings.HasPrefix(text[start:], "eyJ") || slices.Contains(dottedPrefixes, text[start:end])
	case ' ':
		return text[end+1] == '=' || text[end+1] == ':' || text[start+1:end] == "earer"
	}
	return false
}
