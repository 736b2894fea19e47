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

// newBigramSet overwrites hashes. It sorts them byte by byte (a radix sort), which is several times as fast as slices.Sort.
func newBigramSet(hashes []uint32) bigramSet {
	sorted := make([]uint32, len(hashes))
	for shift := 0; shift < 32; shift += 8 {
		var next [256]int32
		for _, hash := range hashes {
			next[uint8(hash>>shift)]++
		}
		start := int32(0)
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, hash := range hashes {
			digit := uint8(hash >> shift)
			sorted[next[digit]] = hash
			next[digit]++
		}
		hashes, sorted = sorted, hashes
	}
	return slices.Compact(hashes)
}

func (s bigramSet) has(hash uint32) bool {
	_, found := slices.BinarySearch(s, hash)
	return found
}
