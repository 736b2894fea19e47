package redact

import (
	"regexp"
	"slices"
	"strings"
)

var (
	urlStart    = regexp.MustCompile(`^[a-z][a-z\d+.:-]*://`)
	bareLogin   = regexp.MustCompile(`^[^@/:]+:[^@]+@[\w-]+\.[a-z]`)
	hostAndPort = regexp.MustCompile(`^[\w.*\x01-]*(?::(?:\d{1,5}|\x01))?$`)
	codeHost    = regexp.MustCompile(`^(?:github\.com|raw\.githubusercontent\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$`)
	namedValue  = regexp.MustCompile(`^([A-Za-z_][\w.-]*)(?:=|: +)[^=]`)
	quotedText  = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\x60[^\x60]*\x60`)
	longNumber  = regexp.MustCompile(`\b\d{6,}\b`)
	dateFormat  = regexp.MustCompile(`^\+?(?:%-?[a-zA-Z]|\\[nt]|[-:./_ TZ0])+$`)
)

// InAddress finds the parts of a URL that may be secret: its login, path, query and fragment. If public is set, a path made
// of words stays visible.
func InAddress(text string, public bool) []Secret {
	return collectMaskedRanges(text, func(m *masker, w textWithOffsets) {
		if !public {
			m.maskURL(m.replaceShellVariables(w.trim(" ")), false)
			return
		}
		for _, part := range m.replaceShellVariables(w).split(" ()<>") {
			if urlStart.MatchString(part.text) || bareLogin.MatchString(part.text) {
				m.maskURL(part, true)
			}
		}
	})
}

// InValue returns the parts of a setting's value to hide, which is everything that is not plainly harmless.
func InValue(name, text string) []Secret {
	return collectMaskedRanges(text, func(m *masker, w textWithOffsets) { m.maskNamedValue(name, w) })
}

func (m *masker) maskNamedValue(name string, w textWithOffsets) {
	w = m.replaceShellVariables(w)
	w = w.sliceFrom(len(authScheme.FindString(w.text)))
	m.maskWithDepthLimit(w, func() {
		pair := namedValue.FindStringSubmatch(w.text)
		switch {
		case isSafeToShow(name, w.text), dateFormat.MatchString(w.text) && strings.ContainsAny(w.text, `%\`):
		case MayHoldSecret(name) || name == "-p":
			m.markAsSecret(w)
		case urlStart.MatchString(w.text):
			m.maskURL(w, false)
		case strings.HasPrefix(w.text, `{"`) || strings.HasPrefix(w.text, `{ "`):
			m.maskStringsInCode(w, m.maskNamedValue)
		case pair != nil && IsSpelled(pair[1]):
			if !slices.Contains([]string{"content-type", "accept"}, strings.ToLower(pair[1])) {
				m.maskNamedValue(pair[1], w.sliceFrom(len(pair[0])-1))
			}
		default:
			m.markAsSecret(w)
		}
	})
}

func (m *masker) maskURL(w textWithOffsets, public bool) {
	scheme := urlStart.FindString(w.text)
	w = w.sliceFrom(len(scheme))
	// A password may hold any character, so the credentials end at the last @. The exception is a web URL in which a host
	// name comes before that @.
	authority, _, _ := w.cut("/?#")
	if at := strings.LastIndexByte(w.text, '@'); at >= 0 && (!strings.Contains(scheme, "http") || !hostAndPort.MatchString(authority.text)) {
		if own := strings.LastIndexByte(authority.text, '@'); own >= 0 && hostName.MatchString(authority.text[own+1:]) {
			at = own
		}
		user, password, _ := w.slice(0, at).cut(":")
		m.maskNamedValue("", user)
		m.maskNamedValue("password", password)
		w = w.sliceFrom(at + 1)
	}
	w, fields, _ := w.cut("?#;& \n")
	host, path, _ := w.cut("/")
	if _, port, _ := host.cut(":"); !hostAndPort.MatchString(host.text) && !strings.HasPrefix(host.text, "[") {
		m.markAsSecret(port)
	}
	for _, label := range host.split(".") {
		if looksRandom(label.text) {
			m.markAsSecret(label)
		}
	}
	for _, segment := range path.split("/") {
		isName := public && IsSpelled(strings.TrimLeft(segment.text, "0123456789"))
		if !isName && !codeHost.MatchString(host.text) && !isSafeToShow("", segment.text) {
			m.markAsSecret(segment)
		}
	}
	for _, field := range fields.split("?#;&") {
		if name, value, found := field.cut("="); found && value.text != "" && IsSpelled(name.text) {
			m.maskNamedValue(name.text, value)
		} else {
			m.maskNamedValue("", field)
		}
	}
}

// maskStringsInCode masks a program or JSON. The code stays visible, and each string in it is masked as a value whose name is the key or
// variable before it.
func (m *masker) maskStringsInCode(w textWithOffsets, value func(name string, w textWithOffsets)) {
	done, key := 0, ""
	for _, at := range quotedText.FindAllStringIndex(w.text, -1) {
		text, between := w.slice(at[0]+1, at[1]-1), strings.TrimSpace(w.text[done:at[0]])
		name := ""
		if strings.HasSuffix(between, "=") || strings.HasSuffix(between, ":") {
			between = strings.TrimRight(between, "=: ")
			name = key + between[strings.LastIndexAny(between, " ;,({")+1:]
		}
		key = ""
		if strings.HasPrefix(strings.TrimLeft(w.text[at[1]:], " "), ":") && IsSpelled(text.text) && !strings.HasSuffix(between, "?") {
			key = text.text
		} else {
			value(name, text)
		}
		done = at[1]
	}
	for _, at := range longNumber.FindAllStringIndex(w.text, -1) {
		if !strings.HasSuffix(w.text[:at[1]], "000") { // a round number is a limit
			m.markAsSecret(w.slice(at[0], at[1]))
		}
	}
}

// maskPrintedMessage masks a text that is printed for a person. Ordinary words stay visible, but a text of one word may be a password.
func (m *masker) maskPrintedMessage(name string, w textWithOffsets) {
	words := m.replaceShellVariables(w).split(" \t\n")
	switch {
	case strings.HasPrefix(w.text, "{"):
		m.maskWithDepthLimit(w, func() { m.maskStringsInCode(w, m.maskPrintedMessage) })
	case len(words) < 2 || MayHoldSecret(name):
		if strings.ContainsFunc(w.text, func(r rune) bool { return r < 0x80 && wordByte[r] }) {
			m.maskNamedValue(name, w)
		}
	default:
		m.maskUnusualWords(words)
	}
}

func (m *masker) maskUnusualWords(words []textWithOffsets) {
	announced := false
	for _, w := range words {
		w = w.trim(`"'()[]<>.,:;!?` + "`")
		letters := strings.Map(func(r rune) rune {
			if r >= 0x80 || r == '\'' {
				return -1
			}
			return r
		}, w.text)
		if announced || !IsSpelled(letters) {
			m.maskNamedValue("", w)
		}
		announced = MayHoldSecret(w.text) || announced && hasOnlyCommonWords(w.text)
	}
}
