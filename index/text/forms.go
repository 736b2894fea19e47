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

// longestWord is the length past which a word is a hash or encoded data, and
// is neither stemmed, split nor cached.
const longestWord = 64

// form is all that follows from one spelling of a word.
type form struct {
	// spelling is a seeded 64-bit hash of the word as written. Comparing it, and not
	// the letters, saves a cache miss.
	spelling   uint64
	word, stem string
	hash       uint64
	stop       bool
	// parts holds the byte lengths of a camel-case word's pieces.
	parts []int
}

// forms caches the form of each spelling, in a fixed size and without a lock. A
// spelling's hash picks a bucket of two slots, and a new entry evicts the older.
// Every word of every file passes through here: on a large BENCH_SOURCE,
// BenchmarkBuild is slower with a sync.Pool of maps, and an export with sync.Map too.
var (
	forms     [1 << 16][2]atomic.Pointer[form]
	formsSeed = maphash.MakeSeed()
)

// Stem returns the English stem of a word. It is safe for concurrent use.
func Stem(word string) string { return formOf(word).stem }

func formOf(written string) *form {
	if len(written) > longestWord {
		word := fold(written)
		return &form{word: word, stem: word, hash: xxhash.Sum64String(word)}
	}
	spelling := maphash.String(formsSeed, written)
	bucket := &forms[spelling%uint64(len(forms))]
	for slot := range bucket {
		if known := bucket[slot].Load(); known != nil && known.spelling == spelling {
			return known
		}
	}
	// The clone keeps the cache from holding on to whole files.
	word := fold(strings.Clone(written))
	fresh := &form{spelling: spelling, word: word, stem: stem(word), stop: stopWords[word], parts: camelParts(written)}
	fresh.hash = xxhash.Sum64String(fresh.stem)
	bucket[1].Store(bucket[0].Swap(fresh))
	return fresh
}

func fold(word string) string { return strings.ToLower(norm.NFKC.String(word)) }

// protectedStems begin the words of software work that Snowball would cut down to a
// word of another meaning: accessibility to access, authorization to author.
var protectedStems = strings.Fields(`accessib authoriz authoris container engineer integrity localiz localis
	observabil production productiv responsive`)

func stem(word string) string {
	// Snowball keeps the plural of an initialism such as PRs or LLMs.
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
	// A slice of the word shares its memory.
	return word[:len(env.Current())]
}

// camelParts cuts parseHTTPHeader before the H of HTTP and of Header.
func camelParts(word string) (lengths []int) {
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
