package overlap

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/model"
)

// exclusionPhrases start the part of a sentence that says what an item is not for.
var exclusionPhrases = []string{
	"not for ", "not when ", "not intended for ", "not meant for ", "not suitable for ", "not to be used ",
	"do not use ", "don't use ", "don’t use ", "never use ", "do not trigger ", "don't trigger ", "do not invoke ",
	"does not ", "doesn't ", "skip when ", "skip for ", "instead of ", "rather than ", "unlike ",
	"不适用", "不适合", "不用于", "不要用", "不负责", "不要触发",
}

// referralWords mark a whole clause as one that recommends another item.
var referralWords = []string{"instead", "请使用", "请改用", "请用", "使わない", "使用しない"}

// bareReferral matches a sentence that only names an item to use, as the second of "Not for X. Use Y." does.
var bareReferral = regexp.MustCompile(`^\s*(?:use|see|try) (?:the )?\S+(?: skill| agent| command)?(?: for (?:that|those|these))?\W*$`)

// aliasPhrase matches an opening that says that an item is only another name for an item, as "Alias for /x" and "/y Command (Alias)" do.
var aliasPhrase = regexp.MustCompile(`(?i)^\W*(?:an? )?(?:short )?(?:alias|shortcut|shorthand) (?:for|of|to) |` +
	`^/\S+ .{0,30}\balias\b|^.{0,40}\(alias\)`)

// aliasOpening returns what aliasPhrase matches. The pattern is slow, so it is tried only on a text with one of its words.
func aliasOpening(purpose string) string {
	if lower := lowerASCII(purpose); !strings.Contains(lower, "lia") && !strings.Contains(lower, "hort") {
		return ""
	}
	return aliasPhrase.FindString(purpose)
}

// aliasWords matches the words that such openings share.
var aliasWords = regexp.MustCompile(`(?i)\b(?:alias|short|shortcut|shorthand|command)\b`)

// PurposeOf returns an item's listing without the clauses that say what the item is not for.
func PurposeOf(it *model.Item) string {
	claimed, _ := splitPurposeFromExclusions(truncateForTokenizing(it.Listing()))
	return strings.TrimSpace(claimed)
}

// splitPurposeFromExclusions splits a description into the text that says what the item is for and the text that says what the item is
// not for. The second result is in lower case.
func splitPurposeFromExclusions(listing string) (claimed, disclaimed string) {
	var yes, no strings.Builder
	afterExclusion := false
	// Descriptions often have a backslash and an n where the author meant a line break.
	for rest := strings.ReplaceAll(listing, `\n`, "\n"); rest != ""; {
		sentence := rest[:sentenceEnd(rest)]
		rest = rest[len(sentence):]
		lower := lowerASCII(sentence)
		at := findExclusionStart(lower, yes.Len() == 0)
		if afterExclusion && bareReferral.MatchString(lower) {
			at = 0
		}
		yes.WriteString(sentence[:at])
		if afterExclusion = at < len(sentence); afterExclusion {
			yes.WriteString(" ")
		}
		no.WriteString(lower[at:])
	}
	return yes.String(), no.String()
}

func sentenceEnd(s string) int {
	for at, r := range s {
		if r == '.' && (strings.HasSuffix(s[:at], "e.g") || strings.HasSuffix(s[:at], "i.e")) {
			continue
		}
		if r == '\n' || r == '。' || (r == '.' || r == '!' || r == '?') && strings.HasPrefix(s[at+1:], " ") {
			return at + utf8.RuneLen(r)
		}
	}
	return len(s)
}

// lowerASCII lower-cases ASCII letters only. Unlike strings.ToLower, it never changes a byte offset.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// findExclusionStart returns the offset at which a sentence starts to say what the item is not for, or
// the sentence's length if it never does.
func findExclusionStart(sentence string, opening bool) int {
	start := len(sentence)
	for _, exclusion := range exclusionPhrases {
		// "Does not" counts only at the start of a clause. In "use when the build does not pass", it says when to use the item.
		if at := indexOfWholeWord(sentence[:start], exclusion); at >= 0 &&
			(!strings.HasPrefix(exclusion, "does") || isAtClauseStart(sentence, at)) {
			start = at
		}
	}
	for at := 0; at < start; {
		clause, _, _ := strings.Cut(sentence[at:start], ";")
		// The first clause of a description is about the item itself, even if the clause is worded like a recommendation of another item.
		if (at > 0 || !opening) && recommendsAnotherItem(strings.TrimSpace(clause)) {
			return at
		}
		at += len(clause) + 1
	}
	return start
}

func isAtClauseStart(sentence string, at int) bool {
	before := strings.TrimSuffix(strings.TrimSpace(sentence[:at]), "it")
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(before))
	return !unicode.IsLetter(last)
}

// recommendsAnotherItem reports whether a clause sends the reader to another item, as "use y instead" and "for x, see y" do.
func recommendsAnotherItem(clause string) bool {
	if strings.Contains(clause, "use this") || strings.Contains(clause, "用此") || strings.Contains(clause, "用本") {
		return false
	}
	return slices.ContainsFunc(referralWords, func(word string) bool { return strings.Contains(clause, word) }) ||
		strings.HasPrefix(clause, "for ") && (strings.Contains(clause, " use ") || strings.Contains(clause, " see "))
}

// indexOfWholeWord finds word in s where it is not part of a longer word or name.
func indexOfWholeWord(s, word string) int {
	for from := 0; word != ""; {
		at := strings.Index(s[from:], word)
		if at < 0 {
			break
		}
		at += from
		end := at + len(word)
		if (at == 0 || !areBytesOfOneName(s[at-1], s[at])) && (end == len(s) || !areBytesOfOneName(s[end-1], s[end])) {
			return at
		}
		from = at + 1
	}
	return -1
}

func areBytesOfOneName(a, b byte) bool { return isNameByte(a) && isNameByte(b) }

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_'
}
