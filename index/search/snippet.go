package search

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/text"
)

const (
	snippetLength = 200 // characters
	// snippetLead is the most text that a search snippet shows before the first matching word.
	snippetLead = 40
	// passageBytes is the greatest distance, in bytes, between matching words that count as one passage.
	passageBytes = 150
	// Reading whole files would take as long as the search itself. So the search for a better passage stops
	// lookaheadBytes after the best so far, and no further file is read once a passage has enoughTerms.
	lookaheadBytes, enoughTerms = 2048, 2
	// A query of up to longestPhrase words is also looked for as an exact phrase. Longer ones seldom occur word for word.
	longestPhrase = 4
)

// Snippet returns the passage that shows why an item matches, as plain text with the matches marked. It comes from the description if
// possible, and otherwise from the body or from the supporting file at path. guessed is Result.Guessed, whose words are marked too.
func Snippet(it *model.Item, q Query, guessed []string) (passage model.Marked, path string) {
	marks, source := q.newHighlighter(guessed, false), it.Trigger()
	at, quality := marks.findBestPassage(source)
	if quality < marks.ideal && len(q.required) == 0 {
		if start := q.indexAsPhrase(searchableBodyOf(it)); start >= 0 {
			return marks.highlightMatches(excerptAround(searchableBodyOf(it), start)), ""
		}
		withSynonyms := q.newHighlighter(guessed, true)
		if start, found := withSynonyms.findBestPassage(source); found > quality {
			return withSynonyms.highlightMatches(excerptAround(source, start)), ""
		}
	}
	if quality == 0 || len(q.required) > 0 && quality < phraseQuality {
		for _, file := range slices.Concat([]model.File{{Text: searchableBodyOf(it)}}, it.Files) {
			if quality >= marks.ideal || len(q.required) == 0 && quality >= enoughTerms {
				break
			}
			if start, found := marks.findBestPassage(file.Text); found > quality {
				source, path, at, quality = file.Text, file.Path, start, found
			}
		}
	}
	return marks.highlightMatches(excerptAround(source, at)), path
}

// indexAsPhrase returns where the words of a short query stand in a row in s, or -1.
func (q Query) indexAsPhrase(s string) int {
	if whole := appendPhrase(nil, q.text); whole != nil && len(whole[0].stems) > 1 && len(whole[0].stems) <= longestPhrase {
		return whole[0].offsetInText(s)
	}
	return -1
}

// A passage's quality is its number of distinct query terms, which is at most 64. A quoted phrase has
// phraseQuality, so that it always wins.
const phraseQuality = 65

// highlighter finds and marks the words of a text that match a query.
type highlighter struct {
	// terms maps each stem to a bit that identifies its query term.
	terms   map[string]uint64
	phrases []exactPhrase
	// ideal is the highest quality that a passage can reach for this query. The search for a passage stops once it is reached.
	ideal int
	// openings has, for each first letter of a stem, a bit for each second letter. hasCJK is set if some stem is Chinese, Japanese or Korean.
	openings *[26]uint32
	hasCJK   bool
}

func (q Query) newHighlighter(guessed []string, synonyms bool) highlighter {
	m := highlighter{terms: map[string]uint64{}, phrases: q.required}
	allMinor := !slices.ContainsFunc(q.terms, func(t queryTerm) bool { return !t.minor })
	for _, t := range q.terms {
		if t.minor && !allMinor {
			continue
		}
		for _, r := range t.variants {
			for _, stem := range r.stems {
				if m.terms[stem] == 0 && (synonyms || !r.synonym) {
					m.terms[stem] = 1 << (m.ideal % 64)
				}
			}
		}
		m.ideal++
	}
	for _, stem := range guessed {
		if m.terms[stem] == 0 {
			m.terms[stem] = 1 << 63
		}
	}
	if len(m.phrases) > 0 {
		m.ideal = phraseQuality
	}
	m.openings = new([26]uint32)
	for stem := range m.terms {
		m.hasCJK = m.hasCJK || isCJK(stem)
		if len(stem) > 1 && isLowerLetter(stem[0]) && isLowerLetter(stem[1]) {
			m.openings[stem[0]-'a'] |= 1 << (stem[1] - 'a')
		} else if stem != "" && isLowerLetter(stem[0]) {
			m.openings[stem[0]-'a'] = math.MaxUint32
		}
	}
	return m
}

func isLowerLetter(b byte) bool { return 'a' <= b && b <= 'z' }

// mayMatch rules out most words without stemming them. A stem keeps the first two letters of a plain word, except a y, as in dying.
func (m highlighter) mayMatch(written string) bool {
	if written[0] >= utf8.RuneSelf {
		return m.hasCJK || !isCJK(written)
	}
	first := written[0] | ('a' - 'A')
	for i := 1; i < len(written); i++ {
		if !isLowerLetter(written[i]) {
			return true
		}
	}
	return !isLowerLetter(first) || len(written) == 1 || written[1] == 'y' || m.openings[first-'a']&(1<<(written[1]-'a')) != 0
}

func (m highlighter) highlightMatches(s string) model.Marked {
	return text.Mark(s, func(token text.Token) bool { return m.queryTermBits(token) != 0 })
}

func (m highlighter) queryTermBits(token text.Token) uint64 {
	if first, second, ok := splitCJKPair(token.Word); ok {
		return m.terms[token.Stem] | m.terms[first] | m.terms[second]
	}
	return m.terms[token.Stem]
}

// findBestPassage finds the passage to show in a snippet: the first passage with a quoted phrase, or else an early passage with
// many distinct query words.
func (m highlighter) findBestPassage(s string) (at, quality int) {
	for _, p := range m.phrases {
		if at := p.offsetInText(s); at >= 0 {
			return at, phraseQuality
		}
	}
	type occurrence struct {
		at   int
		term uint64
	}
	var window []occurrence
	for token := range text.TokensOf(s, m.mayMatch) {
		if quality > 0 && token.Start > at+lookaheadBytes {
			break
		}
		term := m.queryTermBits(token)
		if term == 0 {
			continue
		}
		window = append(window, occurrence{token.Start, term & -term})
		for token.Start-window[0].at > passageBytes {
			window = window[1:]
		}
		var seen uint64
		for _, one := range window {
			seen |= one.term
		}
		if count := bits.OnesCount64(seen); count > quality {
			at, quality = window[0].at, count
			if quality >= m.ideal {
				break
			}
		}
	}
	return at, quality
}

// excerptAround returns one line of text from around the offset at, cut at word boundaries where possible.
func excerptAround(s string, at int) string {
	start := 0
	if len(s) > snippetLength*utf8.UTFMax || utf8.RuneCountInString(s) > snippetLength {
		start = findExcerptStart(s, at)
	}
	end := start
	for count := 0; count < snippetLength && end < len(s); count++ {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	before, after := "", ""
	if start > 0 && s[start-1] != '\n' {
		before = "…"
	}
	if strings.TrimSpace(s[end:]) != "" {
		after = "…"
		if space := strings.LastIndexAny(s[at:end], " \n"); space > 0 && end-(at+space) < snippetLead {
			end = at + space
		}
	}
	return before + plainText(s[start:end]) + after
}

// findExcerptStart returns where a snippet should begin: at the start of the line that holds the offset at, or else at the
// start of a word shortly before that offset.
func findExcerptStart(s string, at int) int {
	start := at
	for range snippetLead {
		if start == 0 || s[start-1] == '\n' {
			return start
		}
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	return start + strings.IndexByte(s[start:at], ' ') + 1
}
