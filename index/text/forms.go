package text

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// A word longer than longestWord is taken for a hash or encoded data, and is not stemmed, split or cached.
const longestWord = 64

// wordForm holds the normalized word, the stem and the other facts that are computed from one spelling of a word.
type wordForm struct {
	// spelling is a seeded 64-bit hash of the word as written. Comparing hashes instead of strings avoids a CPU cache miss.
	spelling   uint64
	word, stem string
	hash       uint64
	stop       bool
	// parts holds the byte lengths of a camel-case word's pieces.
	parts []int
}

// forms is a fixed-size, lock-free cache of the form of each spelling. A spelling's hash picks a bucket of two
// slots, and a new entry evicts the older one. Every word of every file passes through it, and both sync.Map and
// a sync.Pool of maps were slower in BenchmarkBuild with a large BENCH_SOURCE.
var (
	forms     [1 << 16][2]atomic.Pointer[wordForm]
	formsSeed = maphash.MakeSeed()
)

// Stem returns the English stem of a word. It is safe for concurrent use.
func Stem(word string) string { return cachedWordForm(word).stem }

func cachedWordForm(written string) *wordForm {
	if len(written) > longestWord {
		word := normalizeWord(written)
		return &wordForm{word: word, stem: word, hash: xxhash.Sum64String(word)}
	}
	spelling := maphash.String(formsSeed, written)
	bucket := &forms[spelling%uint64(len(forms))]
	for slot := range bucket {
		if known := bucket[slot].Load(); known != nil && known.spelling == spelling {
			return known
		}
	}
	// The word is copied, so that the cache does not keep the text of the whole file in memory.
	word := normalizeWord(strings.Clone(written))
	fresh := &wordForm{spelling: spelling, word: word, stem: stemWord(word), stop: stopWords[word], parts: camelCasePartLengths(written)}
	fresh.hash = xxhash.Sum64String(fresh.stem)
	bucket[1].Store(bucket[0].Swap(fresh))
	return fresh
}

func normalizeWord(word string) string { return strings.ToLower(norm.NFKC.String(word)) }

// protectedStems are used as the stems of the words that start with them. Snowball would cut these words down to
// ones of another meaning, such as accessibility to access, or authorization to author.
var protectedStems = strings.Fields(`accessib authoriz authoris container engineer integrity localiz localis
	observabil production productiv responsive`)

func stemWord(word string) string {
	// Snowball does not remove the plural s of an initialism such as PRs or LLMs.
	if len(word) > 2 && !strings.ContainsAny(word, "aeiouy") && !strings.HasSuffix(word, "ss") {
		return strings.TrimSuffix(word, "s")
	}
	for _, root := range protectedStems {
		if strings.HasPrefix(word, root) {
			return root
		}
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	if stemmed := env.Current(); !strings.HasPrefix(word, stemmed) {
		return stemmed
	}
	// Returning a slice of the word avoids keeping a second string in the cache.
	return word[:len(env.Current())]
}

// camelCasePartLengths returns the lengths of the parts of a camel-case word: parseHTTPHeader has the parts parse, HTTP and Header.
func camelCasePartLengths(word string) (lengths []int) {
	start, previous := 0, rune(0)
	for at, r := range word {
		if unicode.IsUpper(r) && at > 0 {
			rest := word[at+utf8.RuneLen(r):]
			next, _ := utf8.DecodeRuneInString(rest)
			if unicode.IsLower(previous) || unicode.IsLower(next) && rest != "s" {
				lengths = append(lengths, at-start)
				start = at
			}
		}
		previous = r
	}
	if start == 0 {
		return nil
	}
	return append(lengths, len(word)-start)
}
