package lint

import "encoding/binary"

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

// likelyIn returns the phrases that text holds, and now and then another.
func (s *sieve) likelyIn(text string) (likely []string) {
	var bits uint16
	for at := 0; at+4 <= len(text); at += sieveStride {
		bits |= s.quads[quadHash(text[at:])]
	}
	for i, phrase := range s.phrases {
		if bits&(1<<i) != 0 {
			likely = append(likely, phrase)
		}
	}
	return likely
}
