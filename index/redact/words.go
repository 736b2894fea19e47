package redact

import (
	"regexp"
	"slices"
	"strings"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

// commonWords are the words of subcommands, choices and folders. A word that is not among them may be a password.
var commonWords = setOf(`
	a abort add after agent all allow alpha always analyze and api app apply approve ascii ask assets audit auth auto backup base bash
	before beta bin bisect block body branch browser build bun bundle cache call cargo cat cd change changed chat check checkout cherry
	child chmod chrome chromium ci claude clean cleanup clear cli client clippy clone close cluster code codex command comment commit
	compact compile complete compose config configure container context continue copy core count cov coverage cp create crypto csv curl
	current daemon data date db debug default delete deny deploy describe destroy dev develop development diff dir disable dist doc
	docker docs doctor done down download drop dry dump echo edit empty enable end env error eslint etc eval evaluate event exec exit
	export fail failed failure false fast fetch file filter find firefox fix flow fmt force format fs full gate generate get gh git
	github global go graphql grep guard handoff head headless health help high history home hook html http https id image import in
	index info init input inspect install integration is issue javascript jest job jq js json key kill label latest lib line link lint
	list load local lock log login logout low ls lsp main make manual markdown master max mcp md medium memory merge message metric
	migrate min minimal mnt mode model modify module mv mypy name network never new next no node none not notification notify npm npx
	null off ok on once oneline only open opt origin os out output package parse patch path permission pick ping pip plain plan plugin
	pnpm pod pop post pr pre prettier preview print process prod production project prompt prune ps publish pull push py pytest python
	query quiet read readonly rebase record ref refresh release reload remote remove repo report request reset resource restart restore
	resume rev revert review rm route ruff run rust safe save scan schema script search send serve server service session set setup sh
	shell short show silent skill skip source src srv sse ssh stage staged staging standard start stash state stats status stderr stdin
	stdio stdout stop store stream streamable strict string subagent submit success sudo summary swarm switch sync sys system tag tail
	task tee telemetry test text tidy tmp to tool toplevel trace track tree true ts tsc tsx type typecheck typescript uninstall unit
	unknown up update upgrade upload upstream use user usr utf uv validate value var verbose verify version vet view vitest warn warning
	watch web webhook wget worker workflow workspace worktree write xml yaml yarn yes zsh`)

var (
	// numberedWord matches a technical word with a digit in it, such as e2e, or a short number or version.
	numberedWord = regexp.MustCompile(`^(?i:v?\d{1,4}[a-z]?|e2e|i18n|a11y|k8s|s3|` +
		`ec2|utf8|base64|sha\d+|md5|oauth2|python3|sqlite3|x86|[a-z]{3}64)$`)
	spelledWord = regexp.MustCompile(`^(?:\p{Lu}?[\p{Ll}\p{Lo}\pM]{1,15}|[A-Z]{1,12}|[a-z]*(?:[A-Z][a-z]{2,14}){1,4})$`)
	lowerName   = regexp.MustCompile(`^[a-z]{1,14}(?:[-_:][a-z]{1,14})?$`)
	shortNumber = regexp.MustCompile(`^[-+^~v]?\d{1,5}(?:[.:,]\d{1,5}){0,3}(?:ms|[smhdkKMG%])?$`)
	fileName    = regexp.MustCompile(`\.(?:[cm]?[jt]sx?|(?:ba|z)?sh|py|rb|pl|ps1|cmd|bat|exe|jar|php|go|rs|lua|jsonl?|jsonc|ya?ml|toml|ini|` +
		`cfg|conf|env|md|txt|log|lock|csv|xml|html|css|sql|db|sqlite|pem|crt|wav|mp3|aiff|png|zip|gz|dll|csproj|sock)\*?$`)
	pathStart = regexp.MustCompile(`^(?:[~\x01*]*[/\\]|\.\.?(?:[/\\]|$)|\*?\.[a-z]|[A-Z]:[/\\]|~$)`)
	hostName  = regexp.MustCompile(`^(?:[a-z]+@)?(?:localhost|(?:[a-z\d\x01-]+\.)+(?:com|org|net|io|dev|ai|app|co|cloud|internal|local|` +
		`example|test|invalid|corp|lan|edu|gov|de|uk|eu|us|me|xyz))(?::\d{1,5})?$`)
	packageName = regexp.MustCompile(`^(?:@?[a-z\d][\w.-]*(?::\d+)?/)*[a-z\d][a-z\d._-]*(?:\[[a-z,]+\])?(?:(?:@|==|>=|:)[\w.^~:-]+)?$`)
	scopedName  = regexp.MustCompile(`^@[a-z\d-]+/[a-z\d.-]+(?:@[\w.^~-]+)?$|^[a-z-]+@(?:latest|next|alpha|beta|\^?\d+\.\d+\.\d+)$`)
	secretWord  = regexp.MustCompile(`(?i)pass|pw|secret|token(?:[^s]|$)|key|auth(?:[^o]|oriz|$)|cred|cookie|bearer|salt|seed|licen[sc]e|` +
		`(?:^|[^a-z])(?:pat|pin|otp|sig|code|dsn)(?:[^a-z]|$)`)
)

// MayHoldSecret reports whether a name contains any word that is used for secrets. The value of such a name is hidden
// even if it is a common word.
func MayHoldSecret(name string) bool {
	lower := strings.ToLower(strings.ToUpper(name)) // This folds every letter that the pattern folds.
	return slices.ContainsFunc(secretWordStarts, func(start string) bool { return strings.Contains(lower, start) }) &&
		secretWord.MatchString(name)
}

// secretWordStarts holds the start of each choice in secretWord. They rule out most names far sooner than the pattern does.
var secretWordStarts = strings.Fields("pass pw secret token key auth cred cookie bearer salt seed licen pat pin otp sig code dsn")

func splitIntoWordParts(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == variable || strings.ContainsRune(`-_.:,/\*@~ |`, r) })
}

func allWordPartsMatch(text string, ok func(part string) bool) bool {
	return !slices.ContainsFunc(splitIntoWordParts(text), func(part string) bool { return !ok(part) })
}

func isCommonWord(word string) bool {
	word = strings.ToLower(word)
	return len(word) == 1 || commonWords[word] || commonWords[strings.TrimSuffix(word, "s")]
}

var capitalised = regexp.MustCompile(`([a-z])([A-Z])`)

// hasOnlyCommonWords reports whether a text is made of common words alone, as test:e2e and PostToolUse are.
func hasOnlyCommonWords(text string) bool {
	return allWordPartsMatch(capitalised.ReplaceAllString(text, "$1-$2"), func(part string) bool {
		return isCommonWord(part) || numberedWord.MatchString(part) && strings.Count(strings.Map(digitToZero, part), "0") < 3
	})
}

func digitToZero(r rune) rune {
	if '0' <= r && r <= '9' {
		return '0'
	}
	return r
}

// IsSpelled reports whether a text is made of words, though they need not be common ones.
func IsSpelled(text string) bool {
	return allWordPartsMatch(text, func(part string) bool { return spelledWord.MatchString(part) || numberedWord.MatchString(part) })
}

// isPath reports whether a text is a file path. A slash is not enough, since keys have slashes too.
func isPath(text string) bool {
	folder, rest, nested := strings.Cut(text, "/")
	if nested && folder == "" && !strings.Contains(rest, "/") && !fileName.MatchString(rest) {
		return hasOnlyCommonWords(rest) // on Windows, this may be a flag with its value
	}
	return (pathStart.MatchString(text) || fileName.MatchString(text) || nested && commonWords[strings.TrimSuffix(folder, "s")]) &&
		!strings.Contains(text, " -") && IsSpelled(text)
}

// isSafeToShow reports whether the value of a flag, variable or field can be shown. The name is empty for an operand.
func isSafeToShow(name, value string) bool {
	switch {
	case strings.Trim(value, "\x01*{}[]()/.:;,+-=|\\ \t\n") == "", value == Mask, value == "true", value == "false",
		isVariableOrVaultReference(value):
		return true
	case MayHoldSecret(name):
		return plainPath.MatchString(strings.Replace(value, "\x01", "~", 1)) && (value[0] != '/' || fileName.MatchString(value))
	case shortNumber.MatchString(value), isPath(value):
		return true
	}
	// Many programs take a password after one of these one-letter flags.
	return !slices.Contains([]string{"-p", "-P", "-a", "-w", "-k"}, name) &&
		(hasOnlyCommonWords(value) || hostName.MatchString(value) || scopedName.MatchString(value))
}
