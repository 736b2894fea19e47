package search

import (
	"math/bits"
	"slices"
)

// bigramGap is how many bytes may part the two words of a bigram. It leaves
// room for a stop word or two.
const bigramGap = 16

// bigramSet holds the sorted hashes of the neighbouring stems of one document.
// It says that "code" is followed by "review" at less cost than term positions.
type bigramSet []uint32

// bigramHash joins the hashes of two stems. The rotation makes their order count.
func bigramHash(first, second uint64) uint32 { return uint32(bits.RotateLeft64(first, 32) ^ second) }

// newBigramSet sorts hashes in place.
func newBigramSet(hashes []uint32) bigramSet {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func (s bigramSet) has(hash uint32) bool {
	_, found := slices.BinarySearch(s, hash)
	return found
}
