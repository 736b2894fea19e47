package search

import "math/bits"

// pairReach is how many bytes may part two words that count as neighbours.
// It leaves room for a function word or two.
const pairReach = 16

// pairSet is a Bloom filter of the neighbouring words of one document. It says
// that "code" is followed by "review" at a fraction of the cost of positions,
// and errs for about one pair in a hundred.
type pairSet []byte

const (
	bitsPerPair   = 12
	probesPerPair = 3
)

// pairHash joins the hashes of two stems, in order.
func pairHash(first, second uint64) uint64 {
	return bits.RotateLeft64(first, 21)*0x9E3779B97F4A7C15 ^ second
}

func newPairSet(hashes []uint64) pairSet {
	set := make(pairSet, len(hashes)*bitsPerPair/8)
	for _, hash := range hashes {
		for probe := range probesPerPair {
			at, mask := set.bit(hash, probe)
			set[at] |= mask
		}
	}
	return set
}

func (s pairSet) has(hash uint64) bool {
	if len(s) == 0 {
		return false
	}
	for probe := range probesPerPair {
		if at, mask := s.bit(hash, probe); s[at]&mask == 0 {
			return false
		}
	}
	return true
}

func (s pairSet) bit(hash uint64, probe int) (at uint64, mask byte) {
	bit, _ := bits.Mul64(bits.RotateLeft64(hash, 21*probe), uint64(len(s))*8)
	return bit / 8, 1 << (bit % 8)
}
