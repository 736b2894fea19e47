package lint

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// sieve looks for up to 16 phrases, of 8 bytes or more, in one pass over a text.
type sieve struct {
	phrases []string
	// quads has a bit for each phrase, under the hashes of its first five runs of
	// four bytes. One of these lies on a multiple of five wherever the phrase stands.
	quads [1 << 14]uint16
}

const sieveStride = 5

func quadHash(text string) uint32 {
	return binary.LittleEndian.Uint32([]byte(text[:4])) * 0x9E3779B1 >> 18
}

func newSieve(phrases []string) *sieve {
	s := &sieve{phrases: phrases}
	for i, phrase := range phrases {
		for at := range sieveStride {
			s.quads[quadHash(phrase[at:])] |= 1 << i
		}
	}
	return s
}

// heldBy returns the phrases that text holds, in their own order.
func (s *sieve) heldBy(text string) (held []string) {
	var found uint16
	for at := 0; at+4 <= len(text); at += sieveStride {
		for hints := s.quads[quadHash(text[at:])]; hints != 0; hints &= hints - 1 {
			i := bits.TrailingZeros16(hints)
			if strings.Contains(text[max(at-sieveStride, 0):min(at+len(s.phrases[i]), len(text))], s.phrases[i]) {
				found |= 1 << i
			}
		}
	}
	for i, phrase := range s.phrases {
		if found&(1<<i) != 0 {
			held = append(held, phrase)
		}
	}
	return held
}
