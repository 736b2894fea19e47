package display

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const blankBraille = '\u2800'

// Visible puts a text on one line, and spells out the characters that show nothing.
func Visible(text string) string {
	var out strings.Builder
	var previous rune
	for _, c := range strings.Join(strings.Fields(text), " ") {
		switch {
		case c == '\uFE0F' && unicode.Is(unicode.So, previous): // it only colours an emoji
		case !unicode.IsGraphic(c) || c == blankBraille || unicode.In(c, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			fmt.Fprintf(&out, "<%U>", c)
		default:
			out.WriteRune(c)
		}
		previous = c
	}
	return out.String()
}

// GitHub's parser gives up on a very long run of backticks, and would read what follows as Markdown.
var longTicks = regexp.MustCompile("(`{8})`+")

// EscapeCode wraps a text in a Markdown code span. Only inside a code span do GitHub and GitLab create no mentions, links or emoji.
func EscapeCode(text string) string {
	if text = longTicks.ReplaceAllString(Visible(text), "$1…"); text == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

var (
	// An matches a word with no character that has a special meaning in Markdown, or to GitHub and GitLab.
	ordinary = regexp.MustCompile(`^["(]*(?:(?:pre-)?[\p{L}\p{M}，。、；：！？（）「」“”‘’—–→…]+(?:'[a-z]{1,2})?|[+−]?\d{1,6})[")]*[.,;:?]?$`)
	// Letters matches words that GitHub would turn into links although they look ordinary: web addresses and commit hashes.
	linkable = regexp.MustCompile(`(?i)www\.|\b[a-f]{7,}\b`)
	// A matches a number that Markdown would read as the start of a numbered list.
	listMarker = regexp.MustCompile(`^\d+[.)]`)
)

// EscapeProse makes untrusted text safe for Markdown. Ordinary words stay as they are, and each run of other words goes into a code span.
func EscapeProse(text string) string { return escapeWords(strings.Fields(Visible(text))) }

// A marked name is a field, perhaps with its value, between backticks. It is a safe code span as it stands.
const markedName = "`[\\w-][\\w :-]*`[.,]?"

var (
	markedNameOrWord = regexp.MustCompile(markedName + `(?: |$)|\S+`)
	isMarkedName     = regexp.MustCompile("^" + markedName + "$").MatchString
)

// EscapeMessage is EscapeProse for a message of skillatlas, in which backticks mark the names of fields as code.
func EscapeMessage(message string) string {
	var out, prose []string
	for _, word := range markedNameOrWord.FindAllString(Visible(message), -1) {
		if word = strings.TrimSpace(word); isMarkedName(word) {
			out, prose = append(out, escapeWords(prose), word), nil
		} else {
			prose = append(prose, word)
		}
	}
	return strings.Join(slices.DeleteFunc(append(out, escapeWords(prose)), func(part string) bool { return part == "" }), " ")
}

// Unmarked returns a message without the backticks that mark code in it.
func Unmarked(message string) string { return strings.ReplaceAll(message, "`", "") }

func escapeWords(words []string) string {
	var out, run []string
	flush := func() {
		if run != nil {
			out, run = append(out, codeSpanWithPunctuationOutside(strings.Join(run, " "))), nil
		}
	}
	open := 0 // brackets in the run, so that Bash(git add .) stays whole
	for i, word := range words {
		if open <= 0 && ordinary.MatchString(word) && !linkable.MatchString(word) && (i > 0 || !listMarker.MatchString(word)) {
			flush()
			out, open = append(out, word), 0
			continue
		}
		if open <= 0 && word[0] == '(' {
			flush()
		}
		run, open = append(run, word), open+strings.Count(word, "(")-strings.Count(word, ")")
		if open <= 0 && strings.ContainsAny(word[len(word)-1:], ",;") {
			flush()
		}
	}
	flush()
	return strings.Join(out, " ")
}

// codeSpanWithPunctuationOutside wraps words in a Markdown code span, but leaves the punctuation of the surrounding
// sentence outside the span.
func codeSpanWithPunctuationOutside(run string) string {
	var before, after string
	if last := len(run) - 1; last > 0 && strings.ContainsRune(".,;:", rune(run[last])) {
		run, after = run[:last], run[last:]
	}
	for _, pair := range [][2]string{{"(", ")"}, {`"`, `"`}} {
		inner, opens := strings.CutPrefix(run, pair[0])
		inner, closes := strings.CutSuffix(inner, pair[1])
		if strings.TrimSpace(inner) == "" || strings.ContainsAny(inner, pair[0]+pair[1]) {
			continue
		}
		if run = inner; opens {
			before += pair[0]
		}
		if closes {
			after = pair[1] + after
		}
	}
	return before + EscapeCode(run) + after
}
