package display

import (
	"fmt"
	"regexp"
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

// EscapeCode sets a text in a code span, which is the one place where GitHub and GitLab make no mentions, links or emoji.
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
	// An ordinary word holds no character that Markdown, or what runs after it, gives a meaning.
	ordinary = regexp.MustCompile(`^["(]*(?:(?:pre-)?[\p{L}\p{M}，。、；：！？（）「」“”‘’—–→…]+(?:'[a-z]{1,2})?|[+−]?\d{1,6})[")]*[.,;:?]?$`)
	// Letters alone can still make an address, or the hash of a commit.
	linkable = regexp.MustCompile(`(?i)www\.|\b[a-f]{7,}\b`)
	// A number can open a list.
	listMarker = regexp.MustCompile(`^\d+[.)]`)
)

// EscapeProse writes a text that may be anyone's: ordinary words as they are, and each run of others in a code span.
func EscapeProse(text string) string {
	var out, run []string
	flush := func() {
		if run != nil {
			out, run = append(out, punctuated(strings.Join(run, " "))), nil
		}
	}
	open := 0 // brackets in the run, so that Bash(git add .) stays whole
	for i, word := range strings.Fields(Visible(text)) {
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

// punctuated leaves the sentence's own punctuation outside of a code span.
func punctuated(run string) string {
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
