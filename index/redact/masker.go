package redact

import (
	"regexp"
	"strings"
)

// variable is the character that replaces a shell variable or substitution in a word. Variables are never hidden.
const variable = '\x01'

// textWithOffsets is a piece of a command with its quotes removed. The field at gives each byte's offset in the original command,
// or -1 for a variable.
type textWithOffsets struct {
	text string
	at   []int
}

func (w textWithOffsets) slice(start, end int) textWithOffsets {
	return textWithOffsets{w.text[start:end], w.at[start:end]}
}

func (w textWithOffsets) sliceFrom(start int) textWithOffsets { return w.slice(start, len(w.text)) }

func (w textWithOffsets) cut(separators string) (before, after textWithOffsets, found bool) {
	at := strings.IndexAny(w.text, separators)
	if at < 0 {
		return w, textWithOffsets{}, false
	}
	return w.slice(0, at), w.sliceFrom(at + 1), true
}

func (w textWithOffsets) split(separators string) (parts []textWithOffsets) {
	for found := true; found; {
		var part textWithOffsets
		part, w, found = w.cut(separators)
		if part.text != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

func (w textWithOffsets) trim(set string) textWithOffsets {
	w = w.sliceFrom(len(w.text) - len(strings.TrimLeft(w.text, set)))
	return w.slice(0, len(strings.TrimRight(w.text, set)))
}

// wordBuilder joins the parts of a word.
type wordBuilder struct {
	text []byte
	at   []int
}

func (b *wordBuilder) appendText(w textWithOffsets) {
	b.text, b.at = append(b.text, w.text...), append(b.at, w.at...)
}

func (b *wordBuilder) addVariable() { b.text, b.at = append(b.text, variable), append(b.at, -1) }

func (b *wordBuilder) build() textWithOffsets { return textWithOffsets{string(b.text), b.at} }

// masker decides which bytes of a command or value to hide by their role, such as a flag's value, and not by what they look like.
type masker struct {
	hidden []bool
	// printsSecret is true while masking a command whose output is a credential, such as an apiKeyHelper.
	printsSecret bool
	// inPackage is true while masking the arguments that are passed to a package or a server.
	inPackage bool
	depth     int
}

// maxDepth bounds how often a command or value may be nested in another.
const maxDepth = 12

// collectMaskedRanges runs a masker over a text, and returns what it has hidden.
func collectMaskedRanges(text string, mask func(*masker, textWithOffsets)) (secrets []Secret) {
	m, whole := &masker{hidden: make([]bool, len(text))}, textWithOffsets{text, make([]int, len(text))}
	for i := range whole.at {
		whole.at[i] = i
	}
	mask(m, whole)
	for i := len(text) - 2; i >= 0; i-- { // an escape goes with its character
		m.hidden[i] = m.hidden[i] || text[i] == '\\' && m.hidden[i+1]
	}
	for i, hidden := range m.hidden {
		if hidden && i > 0 && m.hidden[i-1] {
			secrets[len(secrets)-1].End++
		} else if hidden {
			secrets = append(secrets, Secret{Start: i, End: i + 1})
		}
	}
	return secrets
}

func (m *masker) markAsSecret(w textWithOffsets) {
	for _, at := range w.at {
		if at >= 0 {
			m.hidden[at] = true
		}
	}
}

// maskWithDepthLimit calls mask for a command or value that is nested in another. If the nesting is too deep, it hides
// the whole word instead.
func (m *masker) maskWithDepthLimit(w textWithOffsets, mask func()) {
	m.depth++
	if m.depth > maxDepth {
		m.markAsSecret(w)
	} else {
		mask()
	}
	m.depth--
}

var writtenVariable = regexp.MustCompile(`\$\{\{ *[\w.]+ *\}\}|\$\{([A-Za-z_][\w.]*)(?::-([^}]*)|:[A-Za-z_][\w-]*)?\}|` +
	`\$(?:env:\w+|[A-Z]+(?:\d*_[A-Z\d]+)*\b)|%[A-Z_]{3,}%`)

// replaceShellVariables replaces the variables in text that no shell has parsed, and masks default values such as the x in
// ${NAME:-x}.
func (m *masker) replaceShellVariables(w textWithOffsets) textWithOffsets {
	var out wordBuilder
	done := 0
	for _, at := range writtenVariable.FindAllStringSubmatchIndex(w.text, -1) {
		if at[4] >= 0 {
			m.maskNamedValue(w.text[at[2]:at[3]], w.slice(at[4], at[5]))
		}
		out.appendText(w.slice(done, at[0]))
		out.addVariable()
		done = at[1]
	}
	out.appendText(w.sliceFrom(done))
	return out.build()
}
