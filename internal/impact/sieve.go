package impact

import (
	"iter"
	"math/bits"
)

// sieve is a Bloom filter of a text's words. It rules out most files without a look at them.
type sieve []uint64

// textPerWord is how many bytes of text share 64 bits of a sieve.
const textPerWord = 128

func sieveOf(text string) sieve {
	s := make(sieve, 1+len(text)/textPerWord)
	for key := range keys(text) {
		at, mask := s.place(key)
		s[at] |= mask
	}
	return s
}

func (s sieve) place(key uint64) (at, mask uint64) {
	key *= 0x9e3779b97f4a7c15
	at, _ = bits.Mul64(key, uint64(len(s)))
	return at, 1<<(key>>20&63) | 1<<(key>>26&63) | 1<<(key>>32&63)
}

func (s sieve) mayHold(keys []uint64) bool {
	for _, key := range keys {
		if at, mask := s.place(key); s[at]&mask != mask {
			return false
		}
	}
	return true
}

// folded maps ASCII letters and digits to lower case, and all else to 0.
var folded = func() (table [256]byte) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyz") {
		table[b], table[b-'a'+'A'] = b, b
	}
	for _, b := range []byte("0123456789") {
		table[b] = b
	}
	return table
}()

// keys yields a hash of each ASCII word, and of each two that a mark joins, as in "code-review".
func keys(text string) iter.Seq[uint64] {
	const prime = 1099511628211
	return func(yield func(uint64) bool) {
		var previous uint64
		for i := 0; i < len(text); i++ {
			var word uint64
			for ; i < len(text) && folded[text[i]] != 0; i++ {
				word = (word ^ uint64(folded[text[i]])) * prime
			}
			if word != 0 && (!yield(word) || previous != 0 && !yield(bits.RotateLeft64(previous, 17)^word)) {
				return
			}
			if previous = word; i < len(text) && text[i] <= ' ' {
				previous = 0
			}
		}
	}
}
