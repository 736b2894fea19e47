package redact

import (
	"regexp"
	"slices"
	"strings"
)

var (
	variablePair = regexp.MustCompile(`^([A-Z_][A-Z\d_]*)=`)
	headerPair   = regexp.MustCompile(`^([A-Za-z][\w-]*): *`)
)

// carriesPair reports whether a flag is followed by a variable or a header, whose value is hidden as in env and headers.
func carriesPair(flag string) bool {
	return flag[0] == '-' && slices.Contains([]string{"-e", "--env", "--build-arg", "-H", "--header", "--headers"}, flag)
}

// Argument finds the secret in one string of a list of arguments, given the flag before it, if any. No shell splits
// such a string, so the secret runs to its end.
func Argument(flag, argument string) (Secret, bool) {
	start := 0
	if own, _, joined := strings.Cut(argument, "="); joined && strings.HasPrefix(own, "-") {
		flag, start = own, len(own)+1
		if value := argument[start:]; SecretName(flag) && !isLabel(flag, value, Command) {
			return secret(start, len(argument), "the value of "+flag, false), !Harmless(flag, value)
		}
	}
	if flag == "" || !carriesPair(flag) {
		return Secret{}, false
	}
	return scanner{argument, Command}.pair(flag, start, len(argument), Harmless)
}

// pairAfter masks the value in -e NAME=value and --header "Name: value", within a command line.
func (s scanner) pairAfter(flag string, from int) (Secret, bool) {
	start, quote := s.pastQuotes(s.skip(from, " ="))
	closing := strings.Index(s.ahead(start), quote)
	if quote == "" || closing < 0 {
		closing = strings.IndexAny(s.ahead(start)+" ", " \t\n\"'`\\;|()")
	}
	found, ok := s.pair(flag, start, start+closing, func(name, value string) bool {
		return Harmless(name, value) || s.refers(value[len(authScheme.FindString(value)):])
	})
	// A name that tells of a secret is judged as anywhere else, which may warn.
	return found, ok && !SecretName(strings.TrimPrefix(found.Label, "the value of "))
}

func (s scanner) pair(flag string, start, end int, harmless func(name, value string) bool) (Secret, bool) {
	shape := variablePair
	if flag == "-H" || strings.HasPrefix(flag, "--header") {
		shape = headerPair
	}
	match := shape.FindStringSubmatch(s.text[start:end])
	if match == nil {
		return Secret{}, false
	}
	start += len(match[0])
	value := s.text[start:end]
	return secret(start+len(authScheme.FindString(value)), end, "the value of "+match[1], false),
		!strings.HasPrefix(value, "//") && !strings.Contains(value, "\n") && !harmless(match[1], value)
}

// isUnnamedKey reports whether a word of a command line is not plainly a name. More is allowed in a file's path,
// which must be found on disk.
func (s scanner) isUnnamedKey(start, end int) bool {
	word := s.text[start:end]
	if looksRandom(word) {
		return true
	}
	if !looksGenerated(word) {
		return false
	}
	before := s.text[max(0, start-commandReach):start]
	inURL := strings.Contains(before[strings.LastIndexAny(before, " \"'")+1:], "://")
	inPath := strings.HasSuffix(before, "/") || end+1 < len(s.text) && s.skip(end, "/.") > end && wordByte[s.text[end+1]]
	isVariable := strings.HasSuffix(before, "${") || strings.HasSuffix(before, "$") && word == strings.ToUpper(word)
	isName := word[0] == '-' || strings.HasPrefix(s.text[end:], "://") || variablePair.MatchString(s.ahead(start))
	return (inURL || !inPath) && !isVariable && !isName
}
