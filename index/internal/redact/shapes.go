package redact

import (
	"regexp"
	"strings"
)

// shortestToken is the length of the shortest vendor token, an AWS key id.
const shortestToken = 20

// longestExample is the length past which a bare value is masked unexamined,
// so that the same stretch is not examined again for each name in it.
const longestExample = 128

// longestValue bounds the look-ahead, so that a long line costs linear time.
const longestValue = 8192

// commandReach is how far before a flag its program's name is sought.
const commandReach = 200

var (
	tokenPrefixes = []string{
		"sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_",
		"glpat-", "xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-", "AKIA", "ASIA", "AIza", "npm_", "pypi-", "hf_",
		"lin_api_", "ntn_", "sbp_", "dop_v1_", "shpat_", "figd_", "sntrys_", "gsk_", "xai-", "tvly-", "pplx-",
	}
	webToken   = regexp.MustCompile(`^eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*`)
	privateKey = regexp.MustCompile(`^-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*` +
		`((?:[A-Za-z0-9+/=]{16,}(?:\s|\\[rn])*|[A-Z][\w-]+: .*\s*)+[A-Za-z0-9+/=]*)`)
	webhook      = regexp.MustCompile(`^(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})`)
	mysqlCommand = regexp.MustCompile(`\b(?:mysql|mariadb)(?:-?(?:dump|admin|import|check))? (?:[^\n;|&]* )?$`)
	authScheme   = regexp.MustCompile(`^(?i:bearer|basic|token) +`)
)

type scanner struct {
	text string
	mode Mode
}

func secret(start, end int, label string, likely bool) Secret {
	return Secret{Start: start, End: end, Label: label, Likely: likely}
}

// at tries every shape of secret that can begin with the word text[start:end].
func (s scanner) at(start, end int) (Secret, bool) {
	word, rest := s.text[start:end], s.text[end:]
	switch {
	case len(word) >= shortestToken && isVendorToken(word):
		return secret(start, end, "an access token", looksLive(word)), true
	case strings.HasPrefix(word, "eyJ"):
		token := webToken.FindString(s.ahead(start))
		return Secret{Start: start, End: start + len(token), Label: "a web token"}, token != ""
	case word == "-----BEGIN":
		match := privateKey.FindStringSubmatchIndex(s.text[start:])
		if match == nil {
			return Secret{}, false
		}
		key := strings.TrimRight(s.text[start+match[2]:start+match[3]], " \t\n")
		return secret(start+match[2], start+match[2]+len(key), "a private key", len(key) > 100), true
	case s.mode == Command && looksRandom(word):
		return secret(start, end, "a key", false), true
	case strings.HasPrefix(rest, "://"):
		return s.inURL(end + len("://"))
	case strings.EqualFold(word, "bearer") && strings.HasPrefix(rest, " "):
		return s.value(end+1, "a bearer token", false)
	case word == "-u" || word == "--user":
		return s.userAndPassword(end)
	case strings.HasPrefix(word, "-p") && !SecretName(word):
		return s.shortPassword(start)
	}
	return s.assignment(start, end)
}

func (s scanner) ahead(from int) string { return s.text[from:min(len(s.text), from+longestValue)] }

func isVendorToken(word string) bool {
	for _, prefix := range tokenPrefixes {
		if rest, found := strings.CutPrefix(word, prefix); found {
			// A kebab-case name such as sk-learn-pipeline-builder has no long run.
			for run := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r == '-' || r == '_' }) {
				if len(run) >= 16 || len(run) >= 10 && hasDigit(run) {
					return true
				}
			}
			return hasDigit(rest) && rest != strings.ToLower(rest)
		}
	}
	return false
}

// inURL masks the credentials before a host, and the key of a chat webhook.
func (s scanner) inURL(from int) (Secret, bool) {
	rest := s.ahead(from)
	if strings.HasPrefix(rest, "hooks.") || strings.HasPrefix(rest, "discord") {
		if match := webhook.FindStringSubmatchIndex(rest); match != nil {
			return secret(from+match[2], from+match[3], "a webhook key", looksLive(rest[match[2]:match[3]])), true
		}
	}
	if stop := strings.IndexAny(rest, "/ \t\n\"'`\\<>"); stop >= 0 {
		rest = rest[:stop]
	}
	host := strings.LastIndexByte(rest, '@')
	if host < 0 {
		return Secret{}, false
	}
	user, password, hasPassword := strings.Cut(rest[:host], ":")
	if !hasPassword {
		return secret(from, from+host, "a token in a URL", looksLive(user)), !IsReference(user) && len(user) >= 12 && hasDigit(user)
	}
	local := strings.HasPrefix(rest[host:], "@localhost") || strings.HasPrefix(rest[host:], "@127.")
	likely := s.mode != Prose && !local && !IsPlaceholder(password) && len(password) > len("password")
	return secret(from+len(user)+1, from+host, "a password in a URL", likely), password != "" && !IsReference(password)
}

const jsonPair = `"((?:[^"\\\n]|\\.)*)"\s*:\s*(?:"((?:[^"\\\n]|\\.)*)"|[\w.-]+)`

var (
	pairs   = regexp.MustCompile(jsonPair)
	holders = regexp.MustCompile(`"(?:env|headers)"\s*:\s*\{(?:\s*` + jsonPair + `\s*,?)+`)
)

// inEnvAndHeaders masks those values in JSON that is not read as settings, such
// as a server's entry among a skill's files.
func inEnvAndHeaders(text string) (secrets []Secret) {
	for _, holder := range holders.FindAllStringIndex(text, -1) {
		inside := text[holder[0]:holder[1]]
		for _, at := range pairs.FindAllStringSubmatchIndex(inside, -1) {
			if at[4] >= 0 && !Harmless(inside[at[2]:at[3]], inside[at[4]:at[5]]) {
				secrets = append(secrets, Secret{Start: holder[0] + at[4], End: holder[0] + at[5]})
			}
		}
	}
	return secrets
}

// userAndPassword masks the second half of curl's -u user:password.
func (s scanner) userAndPassword(from int) (Secret, bool) {
	start := from + len(s.text[from:]) - len(strings.TrimLeft(s.text[from:], " =\\\"'"))
	argument := s.text[start:s.bareEnd(start)]
	user, password, found := strings.Cut(argument, ":")
	if !found || strings.HasPrefix(password, "//") || isNumber(password) {
		return Secret{}, false
	}
	return s.value(start+len(user)+1, "a password", true)
}

// shortPassword masks what follows -p, for the programs where that is a password.
func (s scanner) shortPassword(start int) (Secret, bool) {
	before := s.text[max(0, start-commandReach):start]
	if !strings.Contains(before, "sshpass") && !strings.Contains(before, "mysql") && !strings.Contains(before, "mariadb") {
		return Secret{}, false
	}
	if strings.HasSuffix(before, "sshpass ") {
		return s.value(s.skip(start+len("-p"), " "), "a password", true)
	}
	// After a space, mysql takes the name of a database.
	if mysqlCommand.MatchString(before) && !strings.HasPrefix(s.text[start:], "-p ") {
		return s.value(start+len("-p"), "a password", true)
	}
	return Secret{}, false
}

// assignment masks the value in NAME=value, "name": "value" and --name value.
func (s scanner) assignment(start, end int) (Secret, bool) {
	name := s.text[start:end]
	inQuery := start > 0 && (s.text[start-1] == '?' || s.text[start-1] == '&')
	if !SecretName(name) && (!inQuery || name != "key" && name != "sig") {
		return Secret{}, false
	}
	at := s.skip(s.skip(end, `\"'`), " ")
	switch {
	case at < len(s.text) && (s.text[at] == ':' || s.text[at] == '='):
		if strings.HasPrefix(s.text[at:], ":-") { // the fallback in ${NAME:-value}
			at += len(":-")
		}
		at = s.skip(s.skip(at, ":="), " \t")
	case !strings.HasPrefix(name, "--") || at == end:
		return Secret{}, false
	case at < len(s.text) && s.text[at] == ',': // the next string of an argument list
		at = s.skip(at+1, " \t\n")
	}
	from := s.skip(at, `\"'`)
	if isLabel(name, s.text[from:s.bareEnd(from)], s.mode) {
		return Secret{}, false
	}
	isVariable := at == end+1 && s.text[end] == '=' && name == strings.ToUpper(name)
	return s.value(at, "the value of "+name, isVariable)
}

// value masks the literal at a position. certain tells that the place holds
// no code, so that even a plain word is a value.
func (s scanner) value(at int, label string, certain bool) (Secret, bool) {
	start := s.skip(at, `\"'`)
	quoted := start > at
	opening := s.text[at:start]
	start += len(authScheme.FindString(s.text[start:min(len(s.text), start+16)]))
	end := s.bareEnd(start)
	if closing := strings.Index(s.ahead(start), opening); quoted && closing >= 0 {
		inside := s.text[start : start+closing]
		if !strings.ContainsAny(inside, "\n\\") && (s.mode != Prose || !strings.Contains(inside, " ")) {
			end = start + closing
		}
	}
	value := s.text[start:end]
	if len(value) > longestExample && !quoted {
		return secret(start, end, label, false), true
	}
	isPIN := isNumber(value) && (quoted || certain) && len(value) > 5
	if len(value) < 4 || IsReference(value) || isSetting(value) && !isPIN {
		return Secret{}, false
	}
	if s.mode != Prose {
		likely := !IsPlaceholder(value) && len(value) >= 8 && hasDigit(value) && !strings.Contains(value, "$")
		return secret(start, end, label, likely), quoted || certain || !isProse(value)
	}
	isCode := !quoted && (strings.HasPrefix(s.text[end:], "(") || isDottedName(value)) || opening == `\` ||
		value[0] == '+' && isDottedName(value[1:])
	literal := len(value) >= 6 && hasDigit(value) || len(value) >= 8 && (quoted || certain) || len(value) >= 24
	return Secret{Start: start, End: end, Label: label}, literal && !isCode && !IsPlaceholder(value)
}

func (s scanner) skip(at int, set string) int {
	for at < len(s.text) && strings.IndexByte(set, s.text[at]) >= 0 {
		at++
	}
	return at
}

func (s scanner) bareEnd(start int) int {
	end := start
	for limit := min(len(s.text), start+longestValue); end < limit; end++ {
		if c := s.text[end]; c <= ' ' || c >= 0x7f || strings.IndexByte("\"'`\\,;&()[]{}<>|", c) >= 0 {
			break
		}
	}
	return start + len(strings.TrimRight(s.text[start:end], ".:*"))
}
