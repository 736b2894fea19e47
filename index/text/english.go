package text

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// englishWords holds the shortest word for each stem among the lower-case words of SCOWL, as Debian's wamerican packages it.
//
//go:embed third-party/scowl-2020.12.07/words.txt
var englishWords string

// EnglishLicence is the notice that must go with every copy of the word list.
//
//go:embed third-party/scowl-2020.12.07/LICENSE.txt
var EnglishLicence string

// EnglishStems gives the stems of ordinary English, each with the length of its shortest word. Callers must not change the map.
var EnglishStems = sync.OnceValue(func() map[string]int {
	lengths := map[string]int{}
	for word := range strings.FieldsSeq(englishWords) {
		lengths[stemWord(word)] = len(word)
	}
	return lengths
})

// IsEnglish reports whether a lower-case word is ordinary English. A bare stem is not, so "comit" does not pass for "comity".
func IsEnglish(word string) bool {
	shortest, known := EnglishStems()[Stem(word)]
	return known && len(word) >= shortest
}

// IsMostlyLatin reports whether a text is mostly in Latin script. Other letters count by their bytes, since they say more.
func IsMostlyLatin(text string) bool {
	balance := 0
	for _, r := range text {
		if unicode.Is(unicode.Latin, r) {
			balance++
		} else if unicode.IsLetter(r) {
			balance -= utf8.RuneLen(r)
		}
	}
	return balance >= 0
}
