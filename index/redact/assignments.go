package redact

import (
	"regexp"
	"slices"
	"strings"
)

var (
	annotation = regexp.MustCompile(`^&?[A-Za-z][\w.\[\]]*(?: \| \w+)? = `)
	blockStart = regexp.MustCompile(`^[|>][-+1-9]{0,2}[ \t]*\n`)
	nextField  = regexp.MustCompile(`^&(?:amp;)?[\w.-]+=`)
)

// findSecretInAssignment masks the value in NAME=value, "name": "value" and --name value.
func (s secretScanner) findSecretInAssignment(start, end int) (Secret, bool) {
	name := s.text[start:end]
	inQuery := start > 0 && (s.text[start-1] == '?' || s.text[start-1] == '&')
	named := SecretName(name) || inQuery && (name == "key" || name == "sig")
	if !named && !containsSecretKeyword(name) {
		return Secret{}, false
	}
	at, found := s.skipAssignmentOperator(name, end)
	if !found {
		return Secret{}, false
	}
	label := "the value of " + name
	if s.skipCharacters(at, "|>") > at && blockStart.MatchString(s.textAhead(at)) {
		block, found := s.findSecretInYAMLBlock(start, at, label)
		return block, found && (named || looksGenerated(s.text[block.Start:block.End]))
	}
	from, _ := s.skipOpeningQuotes(at)
	if value := s.text[from:s.endOfUnquotedValue(from)]; isNameRatherThanCredential(name, value, s.mode) || !named && !looksGenerated(value) {
		return Secret{}, false
	}
	isVariable := at == end+1 && s.text[end] == '=' && name == strings.ToUpper(name)
	secret, found := s.findSecretInValue(at, label, isVariable)
	secret.Likely = secret.Likely && named
	return secret, found
}

// skipAssignmentOperator skips the = or : after a name that ends at the offset end, and returns the offset at which the value starts.
func (s secretScanner) skipAssignmentOperator(name string, end int) (int, bool) {
	at := s.skipCharacters(s.skipCharacters(end, "\\\"'`*]"), " ")
	switch rest := s.text[at:]; {
	case strings.HasPrefix(rest, ":-"), strings.HasPrefix(rest, "=>"): // the first is the fallback in ${NAME:-value}
		return s.skipCharacters(at+2, " \t"), true
	case strings.HasPrefix(rest, ":** "):
		return s.skipCharacters(at+len(":**"), " "), true
	case strings.HasPrefix(rest, ":"):
		at = s.skipCharacters(s.skipCharacters(at, ":="), " \t")
		if near := s.text[at:min(len(s.text), at+48)]; strings.Contains(near, " = ") {
			at += len(annotation.FindString(near))
		}
		return at, true
	case strings.HasPrefix(rest, "="):
		return s.skipCharacters(s.skipCharacters(at, ":="), " \t"), true
	case !strings.HasPrefix(name, "--") || at == end || strings.ContainsAny(s.text[end:at], "`*]"):
		return 0, false
	case strings.HasPrefix(rest, ","): // the next string of an argument list
		at = s.skipCharacters(at+1, " \t\n")
	}
	return at, true
}

// findSecretInYAMLBlock masks a YAML block scalar: the lines that are indented further than its key.
func (s secretScanner) findSecretInYAMLBlock(key, at int, label string) (Secret, bool) {
	before := s.text[max(0, key-commandReach):key]
	column := len(before) - strings.LastIndexByte(before, '\n') - 1
	start := at + len(blockStart.FindString(s.textAhead(at)))
	end, next := start, start
	for line := range strings.Lines(s.text[start:]) {
		if text := strings.TrimSpace(line); text != "" {
			indent := strings.Index(line, text)
			if indent <= column {
				break
			}
			end = next + indent + len(text)
		}
		next += len(line)
	}
	start = min(end, s.skipCharacters(start, " \t\n"))
	return newSecret(start, end, label, false), start < end && !s.isReferenceToSecret(s.text[start:end])
}

// skipOpeningQuotes skips the opening quotes at an offset. It returns the offset after them, and the quotes that would close the value.
func (s secretScanner) skipOpeningQuotes(at int) (start int, closing string) {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}} {
		if strings.HasPrefix(s.text[at:], pair[0]) {
			return at + len(pair[0]), pair[1]
		}
	}
	// In Markdown, a backtick after `NAME= ends the code span. In a shell command, the same backtick would run a program.
	if s.mode == Prose && strings.HasPrefix(s.text[at:], "`") && s.text[at-1] == ' ' {
		return at + 1, "`"
	}
	start = s.skipCharacters(at, `\"'`)
	return start, s.text[at:start]
}

// findSecretInValue finds the secret in the value that starts at an offset. certain is true if the value cannot be program code, so
// that even a plain word is masked.
func (s secretScanner) findSecretInValue(at int, label string, certain bool) (Secret, bool) {
	start, quote := s.skipOpeningQuotes(at)
	quoted := quote != ""
	start += len(authScheme.FindString(s.text[start:min(len(s.text), start+16)]))
	end := s.valueEnd(start, quote)
	value := s.text[start:end]
	if len(value) > longestExample && !quoted {
		return newSecret(start, end, label, false), true
	}
	isPIN := isNumber(value) && (quoted || certain) && len(value) > 5
	if len(value) < 4 || s.isReferenceToSecret(value) || isPlainSettingValue(value) && !isPIN {
		return Secret{}, false
	}
	if s.mode != Prose {
		likely := Live(value) && hasDigit(value) && !strings.Contains(value, "$")
		return newSecret(start, end, label, likely), quoted || certain || !isOrdinaryWord(value)
	}
	if quote == "`" { // as often the name of a variable, a header or a function
		return newSecret(start, end, label, false), looksGenerated(value) && !IsPlaceholder(value)
	}
	isCode := !quoted && (strings.HasPrefix(s.text[end:], "(") || isDottedName(value)) || quote == `\` ||
		value[0] == '+' && isDottedName(value[1:])
	literal := len(value) >= 6 && hasDigit(value) || len(value) >= 8 && (quoted || certain) || len(value) >= 24
	return Secret{Start: start, End: end, Label: label}, literal && !isCode && !IsPlaceholder(value)
}

func (s secretScanner) valueEnd(start int, quote string) int {
	if closing := strings.Index(s.textAhead(start), quote); quote != "" && closing >= 0 {
		inside := s.text[start : start+closing]
		isSentence := s.mode == Prose && strings.Contains(inside, " ") && !slices.ContainsFunc(strings.Fields(inside), looksGenerated)
		if !strings.ContainsAny(inside, "\n\\") && !isSentence {
			return start + closing
		}
	}
	// An & belongs to the value, unless it starts the next field or command.
	end := s.endOfUnquotedValue(start)
	for end > start && end-start < longestValue && strings.HasPrefix(s.text[end:], "&") && !nextField.MatchString(s.textAhead(end)) {
		next := s.endOfUnquotedValue(end + 1)
		if next == end+1 {
			break
		}
		end = next
	}
	return end
}

// isReferenceToSecret reports whether a value in code or a command only points at a secret: a variable, a call, a template slot or a file.
func (s secretScanner) isReferenceToSecret(value string) bool {
	if strings.HasPrefix(value, "${") && strings.Contains(value, ":-") && !strings.HasSuffix(value, ":-}") {
		return false
	}
	return value == Mask || isVariableOrVaultReference(value) || expression.MatchString(value) && !looksGenerated(value)
}
