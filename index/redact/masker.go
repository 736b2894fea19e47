package redact

import (
	"regexp"
	"strings"
)

// variable is the character that replaces a shell variable or substitution in a word. Variables are never hidden.
const variable = '\x01'

// word is a part of a command without its quotes. at gives each byte's place in the command, or -1 for a variable.
type word struct {
	text string
	at   []int
}

func (w word) slice(start, end int) word { return word{w.text[start:end], w.at[start:end]} }

func (w word) from(start int) word { return w.slice(start, len(w.text)) }

func (w word) cut(separators string) (before, after word, found bool) {
	at := strings.IndexAny(w.text, separators)
	if at < 0 {
		return w, word{}, false
	}
	return w.slice(0, at), w.from(at + 1), true
}

func (w word) split(separators string) (parts []word) {
	for found := true; found; {
		var part word
		part, w, found = w.cut(separators)
		if part.text != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

func (w word) trim(set string) word {
	w = w.from(len(w.text) - len(strings.TrimLeft(w.text, set)))
	return w.slice(0, len(strings.TrimRight(w.text, set)))
}

// wordBuilder joins the parts of a word.
type wordBuilder struct {
	text []byte
	at   []int
}

func (b *wordBuilder) add(w word) { b.text, b.at = append(b.text, w.text...), append(b.at, w.at...) }

func (b *wordBuilder) addVariable() { b.text, b.at = append(b.text, variable), append(b.at, -1) }

func (b *wordBuilder) word() word { return word{string(b.text), b.at} }

// masker decides by position which bytes of a text are hidden.
type masker struct {
	hidden []bool
	// printsSecret is set in a helper, whose output is a credential.
	printsSecret bool
	// inPackage is set in the arguments of a package or a server.
	inPackage bool
	depth     int
}

// maxDepth bounds how often a command or value may be nested in another.
const maxDepth = 12

// byPosition runs a masker over a text, and returns what it has hidden.
func byPosition(text string, mask func(*masker, word)) (secrets []Secret) {
	m, whole := &masker{hidden: make([]bool, len(text))}, word{text, make([]int, len(text))}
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

func (m *masker) hide(w word) {
	for _, at := range w.at {
		if at >= 0 {
			m.hidden[at] = true
		}
	}
}

// nested masks a word that lies in another, or hides it whole if it lies too deep.
func (m *masker) nested(w word, mask func()) {
	m.depth++
	if m.depth > maxDepth {
		m.hide(w)
	} else {
		mask()
	}
	m.depth--
}

var writtenVariable = regexp.MustCompile(`\$\{\{ *[\w.]+ *\}\}|\$\{([A-Za-z_][\w.]*)(?::-([^}]*)|:[A-Za-z_][\w-]*)?\}|` +
	`\$(?:env:\w+|[A-Z]+(?:\d*_[A-Z\d]+)*\b)|%[A-Z_]{3,}%`)

// withoutVariables replaces the variables in text that no shell has parsed, and masks default values such as the x in
// ${NAME:-x}.
func (m *masker) withoutVariables(w word) word {
	var out wordBuilder
	done := 0
	for _, at := range writtenVariable.FindAllStringSubmatchIndex(w.text, -1) {
		if at[4] >= 0 {
			m.value(w.text[at[2]:at[3]], w.slice(at[4], at[5]))
		}
		out.add(w.slice(done, at[0]))
		out.addVariable()
		done = at[1]
	}
	out.add(w.from(done))
	return out.word()
}
