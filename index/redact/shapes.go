package redact

import (
	"regexp"
	"slices"
	"strings"
)

// shortestToken is the length of the shortest vendor token, an AWS key id.
const shortestToken = 20

// longestExample is the length above which an unquoted value is masked without checking whether it is only an example.
// That avoids examining one long text again for each name inside it.
const longestExample = 128

// longestValue bounds the look-ahead, so that a long line costs linear time.
const longestValue = 8192

// commandReach is how many bytes before a flag are searched for the name of its program.
const commandReach = 200

// keyBreak matches what separates the lines of a private key: in a file, a quotation, a comment or joined strings.
const keyBreak = `(?:[\s>#]|\\[rn]|["'] *[+,]?\s*["'])*`

var (
	tokenPrefixes = []string{
		"sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_",
		"glpat-", "xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-", "AKIA", "ASIA", "AIza", "npm_", "pypi-", "hf_",
		"lin_api_", "ntn_", "sbp_", "dop_v1_", "shpat_", "figd_", "sntrys_", "gsk_", "xai-", "tvly-", "pplx-",
		"gldt-", "glrt-", "glptt-", "glsa_", "glc_", "doo_v1_", "dor_v1_", "pscale_", "PMAK-", "pul-", "rubygems_",
		"xkeysib-", "sntryu_", "shpss_", "shpca_", "sq0atp-", "sgp_", "xoxe-", "xoxr-", "AGE-SECRET-KEY-",
	}
	// Tokens with these vendor prefixes contain dots, so they could be mistaken for a field access in code.
	dottedPrefixes = []string{"SG", "hvs", "hvb", "dp"}
	dottedToken    = regexp.MustCompile(`^(?:SG\.[\w-]{16,}|hv[sb]|dp\.(?:pt|ct|sa|st(?:\.[\w-]+)?))\.[\w-]{24,}`)

	webToken   = regexp.MustCompile(`^eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*`)
	privateKey = regexp.MustCompile(`^-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----` + keyBreak +
		`((?:[A-Za-z0-9+/=]{16,}` + keyBreak + `|[A-Z][\w-]+: .*[\s>#]*)+[A-Za-z0-9+/=]*)`)
	botToken = regexp.MustCompile(`^:(AA[\w-]{30,})`)
	// slashedLogin matches a login whose password holds a slash, so that it looks like a port and a path.
	slashedLogin = regexp.MustCompile(`^[\w.%+-]*:([^\s"'\x60\\<>{}@/]*)/[^\s"'\x60\\<>@]*@\w`)
	webhook      = regexp.MustCompile(`^(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})`)
	mysqlCommand = regexp.MustCompile(`\b(?:mysql|mariadb)(?:-?(?:dump|admin|import|check))? (?:[^\n;|&]* )?$`)
	userName     = regexp.MustCompile(`^[\w$][\w.@-]*$|^$`)
	authScheme   = regexp.MustCompile(`^(?i:bearer|basic|token) +`)
)

type secretScanner struct {
	text string
	mode Mode
}

func newSecret(start, end int, label string, likely bool) Secret {
	return Secret{Start: start, End: end, Label: label, Likely: likely}
}

// findSecretAtWord tries every known form of secret that can begin with the word text[start:end].
func (s secretScanner) findSecretAtWord(start, end int) (Secret, bool) {
	word, rest := s.text[start:end], s.text[end:]
	from := s.skipLeadingMarkup(start, end)
	switch {
	case end-from >= shortestToken && isVendorToken(s.text[from:end]):
		token := strings.TrimRight(s.text[from:end], "_")
		return newSecret(from, from+len(token), "an access token", looksLikeRealToken(token)), true
	case strings.HasPrefix(s.text[from:end], "eyJ") && strings.HasPrefix(rest, "."):
		token := webToken.FindString(s.textAhead(from))
		return Secret{Start: from, End: from + len(token), Label: "a web token"}, token != ""
	case slices.Contains(dottedPrefixes, word) && strings.HasPrefix(rest, "."):
		token := dottedToken.FindString(s.textAhead(start))
		return newSecret(start, start+len(token), "an access token", looksLikeRealToken(token)), token != ""
	case strings.HasPrefix(rest, ":AA") && isNumber(word[len(word)-1:]) && botToken.MatchString(s.textAhead(end)):
		token := botToken.FindStringSubmatch(s.textAhead(end))[1]
		return newSecret(end+1, end+1+len(token), "a bot token", looksLikeRealToken(token)), true
	case word == "-----BEGIN":
		match := privateKey.FindStringSubmatchIndex(s.text[start:])
		if match == nil {
			return Secret{}, false
		}
		key := strings.TrimRight(s.text[start+match[2]:start+match[3]], " \t\n>#")
		return newSecret(start+match[2], start+match[2]+len(key), "a private key", len(key) > 100), true
	case s.mode == Command && !SecretName(word) && (looksRandom(word) || looksGenerated(word)):
		return newSecret(start, end, "a key", false), true
	case strings.HasPrefix(rest, "://"):
		return s.findSecretInURL(end + len("://"))
	case strings.EqualFold(word, "bearer") && strings.HasPrefix(rest, " "):
		return s.findSecretInValue(end+1, "a bearer token", false)
	case word == "-u" || word == "--user":
		return s.findPasswordInUserFlag(end)
	case strings.HasPrefix(word, "-p") && !SecretName(word):
		return s.findPasswordAfterDashP(start)
	}
	return s.findSecretInAssignment(start, end)
}

// skipLeadingMarkup skips what is attached to the front of a word without being part of it: Markdown's underscores, or the n of \n.
func (s secretScanner) skipLeadingMarkup(start, end int) int {
	if start > 0 && s.text[start-1] == '\\' && strings.IndexByte("nrt", s.text[start]) >= 0 {
		return start + 1
	}
	for start < end && s.text[start] == '_' {
		start++
	}
	return start
}

func (s secretScanner) textAhead(from int) string {
	return s.text[from:min(len(s.text), from+longestValue)]
}

func isVendorToken(word string) bool {
	for _, prefix := range tokenPrefixes {
		if word[0] != prefix[0] {
			continue
		}
		if rest, found := strings.CutPrefix(word, prefix); found {
			// A real token has a long run of characters without a hyphen. A name such as sk-learn-pipeline-builder does not.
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

// findSecretInURL masks the credentials before a host, and the key of a chat webhook.
func (s secretScanner) findSecretInURL(from int) (Secret, bool) {
	rest := s.textAhead(from)
	if strings.HasPrefix(rest, "hooks.") || strings.HasPrefix(rest, "discord") {
		if match := webhook.FindStringSubmatchIndex(rest); match != nil {
			return newSecret(from+match[2], from+match[3], "a webhook key", looksLikeRealToken(rest[match[2]:match[3]])), true
		}
	}
	if stop := strings.IndexAny(rest, "/ \t\n\"'`\\<>"); stop >= 0 {
		rest = rest[:max(stop, s.slashedLoginEnd(from, stop))]
	}
	host := strings.LastIndexByte(rest, '@')
	if host < 0 {
		return Secret{}, false
	}
	user, password, hasPassword := strings.Cut(rest[:host], ":")
	if !hasPassword {
		return newSecret(from, from+host, "a token in a URL", looksLikeRealToken(user)), !s.isReferenceToSecret(user) && len(user) >= 12 &&
			hasDigit(user)
	}
	local := strings.HasPrefix(rest[host:], "@localhost") || strings.HasPrefix(rest[host:], "@127.")
	likely := s.mode != Prose && !local && !IsPlaceholder(password) && len(password) > len("password")
	return newSecret(from+len(user)+1, from+host, "a password in a URL", likely), password != "" && !s.isReferenceToSecret(password)
}

// slashedLoginEnd returns the length of a URL's "user:password@host" part, for the case that the slash at the offset
// stop is inside the password.
func (s secretScanner) slashedLoginEnd(from, stop int) int {
	rest := s.textAhead(from)
	if !strings.Contains(rest[:stop], ":") {
		return 0
	}
	match := slashedLogin.FindStringSubmatch(rest)
	if match == nil {
		return 0
	}
	isWeb := strings.HasSuffix(s.text[:from], "http://") || strings.HasSuffix(s.text[:from], "https://")
	if port := match[1]; isWeb && (isNumber(port) || strings.Contains(strings.ToUpper(port), "PORT")) {
		return 0
	}
	host := s.text[from+len(match[0]) : s.endOfUnquotedValue(from+len(match[0]))]
	host, _, _ = strings.Cut(host, "/")
	return min(len(rest), len(match[0])+len(host))
}

const jsonPair = `"((?:[^"\\\n]|\\.)*)"\s*:\s*(?:"((?:[^"\\\n]|\\.)*)"|[\w.-]+)`

var (
	pairs   = regexp.MustCompile(jsonPair)
	holders = regexp.MustCompile(`"(?:env|headers)"\s*:\s*\{(?:\s*` + jsonPair + `\s*,?)+`)
)

// findSecretsInEnvAndHeaders masks the values under "env" and "headers" in JSON that is not read as settings, such as a server's entry
// among a skill's files.
func findSecretsInEnvAndHeaders(text string) (secrets []Secret) {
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

// findPasswordInUserFlag masks the second half of curl's -u user:password.
func (s secretScanner) findPasswordInUserFlag(from int) (Secret, bool) {
	start := from + len(s.text[from:]) - len(strings.TrimLeft(s.text[from:], " =\\\"'"))
	argument := s.text[start:s.endOfUnquotedValue(start)]
	user, password, found := strings.Cut(argument, ":")
	if !found || strings.HasPrefix(password, "//") || isNumber(password) || !userName.MatchString(user) {
		return Secret{}, false
	}
	return s.findSecretInValue(start+len(user)+1, "a password", true)
}

// findPasswordAfterDashP masks what follows -p, for the programs where that is a password.
func (s secretScanner) findPasswordAfterDashP(start int) (Secret, bool) {
	before := s.text[max(0, start-commandReach):start]
	if !strings.Contains(before, "sshpass") && !strings.Contains(before, "mysql") && !strings.Contains(before, "mariadb") {
		return Secret{}, false
	}
	if strings.HasSuffix(before, "sshpass ") {
		return s.findSecretInValue(s.skipCharacters(start+len("-p"), " "), "a password", true)
	}
	// In "mysql -p word", with a space, the word is the name of a database and not a password.
	if mysqlCommand.MatchString(before) && !strings.HasPrefix(s.text[start:], "-p ") {
		return s.findSecretInValue(start+len("-p"), "a password", true)
	}
	return Secret{}, false
}

func (s secretScanner) skipCharacters(at int, set string) int {
	for at < len(s.text) && strings.IndexByte(set, s.text[at]) >= 0 {
		at++
	}
	return at
}

func (s secretScanner) endOfUnquotedValue(start int) int {
	end := start
	for limit := min(len(s.text), start+longestValue); end < limit; end++ {
		if c := s.text[end]; c <= ' ' || c >= 0x7f || strings.IndexByte("\"'`\\,;&()[]{}<>|", c) >= 0 {
			break
		}
	}
	return start + len(strings.TrimRight(s.text[start:end], ".:*"))
}
