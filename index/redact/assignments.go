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

// assignment masks the value in NAME=value, "name": "value" and --name value.
func (s scanner) assignment(start, end int) (Secret, bool) {
	name := s.text[start:end]
	inQuery := start > 0 && (s.text[start-1] == '?' || s.text[start-1] == '&')
	named := SecretName(name) || inQuery && (name == "key" || name == "sig")
	if !named && !hintsAtSecret(name) {
		return Secret{}, false
	}
	at, found := s.pastOperator(name, end)
	if !found {
		return Secret{}, false
	}
	label := "the value of " + name
	if s.skip(at, "|>") > at && blockStart.MatchString(s.ahead(at)) {
		block, found := s.block(start, at, label)
		return block, found && (named || looksGenerated(s.text[block.Start:block.End]))
	}
	from, _ := s.pastQuotes(at)
	if value := s.text[from:s.bareEnd(from)]; isLabel(name, value, s.mode) || !named && !looksGenerated(value) {
		return Secret{}, false
	}
	isVariable := at == end+1 && s.text[end] == '=' && name == strings.ToUpper(name)
	secret, found := s.value(at, label, isVariable)
	secret.Likely = secret.Likely && named
	return secret, found
}

// pastOperator finds where the value starts, for a name that ends at end.
func (s scanner) pastOperator(name string, end int) (int, bool) {
	at := s.skip(s.skip(end, "\\\"'`*]"), " ")
	switch rest := s.text[at:]; {
	case strings.HasPrefix(rest, ":-"), strings.HasPrefix(rest, "=>"): // the first is the fallback in ${NAME:-value}
		return s.skip(at+2, " \t"), true
	case strings.HasPrefix(rest, ":** "):
		return s.skip(at+len(":**"), " "), true
	case strings.HasPrefix(rest, ":"):
		at = s.skip(s.skip(at, ":="), " \t")
		if near := s.text[at:min(len(s.text), at+48)]; strings.Contains(near, " = ") {
			at += len(annotation.FindString(near))
		}
		return at, true
	case strings.HasPrefix(rest, "="):
		return s.skip(s.skip(at, ":="), " \t"), true
	case !strings.HasPrefix(name, "--") || at == end || strings.ContainsAny(s.text[end:at], "`*]"):
		return 0, false
	case strings.HasPrefix(rest, ","): // the next string of an argument list
		at = s.skip(at+1, " \t\n")
	}
	return at, true
}

// block masks a YAML block scalar: the lines that are indented further than its key.
func (s scanner) block(key, at int, label string) (Secret, bool) {
	before := s.text[max(0, key-commandReach):key]
	column := len(before) - strings.LastIndexByte(before, '\n') - 1
	start := at + len(blockStart.FindString(s.ahead(at)))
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
	start = min(end, s.skip(start, " \t\n"))
	return secret(start, end, label, false), start < end && !s.refers(s.text[start:end])
}

// pastQuotes skips the quotes at a position, and returns those that would close them.
func (s scanner) pastQuotes(at int) (start int, closing string) {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}} {
		if strings.HasPrefix(s.text[at:], pair[0]) {
			return at + len(pair[0]), pair[1]
		}
	}
	// After `NAME=, a backtick closes the code. In a command it runs a program.
	if s.mode == Prose && strings.HasPrefix(s.text[at:], "`") && s.text[at-1] == ' ' {
		return at + 1, "`"
	}
	start = s.skip(at, `\"'`)
	return start, s.text[at:start]
}

// value masks the literal at a position. certain is set where no code can stand, so that even a plain word is a value.
func (s scanner) value(at int, label string, certain bool) (Secret, bool) {
	start, quote := s.pastQuotes(at)
	quoted := quote != ""
	start += len(authScheme.FindString(s.text[start:min(len(s.text), start+16)]))
	end := s.valueEnd(start, quote)
	value := s.text[start:end]
	if len(value) > longestExample && !quoted {
		return secret(start, end, label, false), true
	}
	isPIN := isNumber(value) && (quoted || certain) && len(value) > 5
	if len(value) < 4 || s.refers(value) || isSetting(value) && !isPIN {
		return Secret{}, false
	}
	if s.mode != Prose {
		likely := Live(value) && hasDigit(value) && !strings.Contains(value, "$")
		return secret(start, end, label, likely), quoted || certain || !isProse(value)
	}
	if quote == "`" { // as often the name of a variable, a header or a function
		return secret(start, end, label, false), looksGenerated(value) && !IsPlaceholder(value)
	}
	isCode := !quoted && (strings.HasPrefix(s.text[end:], "(") || isDottedName(value)) || quote == `\` ||
		value[0] == '+' && isDottedName(value[1:])
	literal := len(value) >= 6 && hasDigit(value) || len(value) >= 8 && (quoted || certain) || len(value) >= 24
	return Secret{Start: start, End: end, Label: label}, literal && !isCode && !IsPlaceholder(value)
}

func (s scanner) valueEnd(start int, quote string) int {
	if closing := strings.Index(s.ahead(start), quote); quote != "" && closing >= 0 {
		inside := s.text[start : start+closing]
		isSentence := s.mode == Prose && strings.Contains(inside, " ") && !slices.ContainsFunc(strings.Fields(inside), looksGenerated)
		if !strings.ContainsAny(inside, "\n\\") && !isSentence {
			return start + closing
		}
	}
	// An & belongs to the value, unless it starts the next field or command.
	end := s.bareEnd(start)
	for end > start && end-start < longestValue && strings.HasPrefix(s.text[end:], "&") && !nextField.MatchString(s.ahead(end)) {
		next := s.bareEnd(end + 1)
		if next == end+1 {
			break
		}
		end = next
	}
	return end
}

// refers reports whether a value in code or a command only points at a secret: a variable, a call, a template slot or a file.
func (s scanner) refers(value string) bool {
	if strings.HasPrefix(value, "${") && strings.Contains(value, ":-") && !strings.HasSuffix(value, ":-}") {
		return false
	}
	return value == Mask || isReference(value) || expression.MatchString(value) && !looksGenerated(value)
}
