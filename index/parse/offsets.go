package parse

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/redact"
)

// isUnquotedJSONScalar reports whether a scalar is a number, true or false in JSON.
func (n *Node) isUnquotedJSONScalar() bool { return n.end > 0 && !n.Quoted }

var (
	// yamlOpening is what stands before a scalar's text: an anchor, a tag, and a quote or the line that opens a block.
	yamlOpening = regexp.MustCompile(`^(?:[&!]\S*\s+)*(?:[|>].*\n|"""|'{3}(?:\n|\b)|["'])?`)
	escape      = regexp.MustCompile(`^\\(?:u[dD][89abAB]\w\w\\u\w{4}|u\w{4}|U\w{8}|x\w\w|(?s:.))`)
)

// toFileOffsets converts the offsets of secrets from a scalar's value to its file, where the value may be escaped or folded over
// several lines.
func (n *Node) toFileOffsets(file string, secrets []redact.Secret) []redact.Secret {
	if len(secrets) == 0 {
		return nil
	}
	if n.isUnquotedJSONScalar() {
		secrets[0].Start, secrets[0].End, secrets[0].Quote = n.start, n.end, true
		return secrets[:1]
	}
	at, quote := n.start, `"`
	if n.end == 0 {
		opening := yamlOpening.FindString(file[at:])
		at, quote = at+len(opening), opening[max(0, len(opening)-1):]
	}
	starts, ends := make([]int, len(n.text)), make([]int, len(n.text))
	for i := 0; i < len(n.text); {
		r, size := utf8.DecodeRuneInString(n.text[i:])
		start := at
		for blank := !unicode.IsSpace(r); blank && at < len(file); {
			var length int
			length, blank = measureNextCharacter(file[at:], quote)
			start, at = at, at+length
		}
		for end := i + size; i < end; i++ {
			starts[i], ends[i] = start, at
		}
	}
	var moved []redact.Secret
	for _, secret := range secrets {
		secret.Start = max(0, secret.End-len(strings.TrimLeftFunc(n.text[max(0, secret.Start):max(0, secret.End)], unicode.IsSpace)))
		if secret.Start < secret.End {
			secret.Start, secret.End = starts[secret.Start], ends[secret.End-1]
			moved = append(moved, secret)
		}
	}
	return moved
}

// measureNextCharacter returns the length of the first character as it is written, and whether it is white space.
func measureNextCharacter(text, quote string) (length int, blank bool) {
	if quote == "'" && strings.HasPrefix(text, "''") {
		return 2, false
	}
	if quote == `"` && text[0] == '\\' && len(text) > 1 {
		written := escape.FindString(text)
		r, _, _, _ := strconv.UnquoteChar(written, '"')
		return len(written), unicode.IsSpace(r) || strings.ContainsAny(written[1:2], " \t\nN_LP")
	}
	r, size := utf8.DecodeRuneInString(text)
	return size, unicode.IsSpace(r)
}
