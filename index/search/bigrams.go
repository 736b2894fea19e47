package search

import (
	"math/bits"
	"slices"
)

// bigramGap limits the bytes between the two words of a bigram. It leaves room for one or two stop words.
const bigramGap = 16

// bigramSet holds a sorted hash for each pair of consecutive stems in one document. It can tell that "code" is
// followed by "review", and takes less space than storing the position of every term.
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
