package search

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"

	"github.com/skillatlas/skillatlas/index/search/store"
)

// bodyPostingsPrefix starts the id of a stored document that holds bodyPostings. The other ids are hexadecimal numbers.
const bodyPostingsPrefix = "postings-"

// bodyPostings holds, for the documents of one batch, the stems that they have only in their bodies and supporting files. Those are most
// of all postings, and adding each to Bleve by itself would take a third of a cold start. So they are packed into the payload of one
// more document, which also puts their stems into Bleve's dictionary.
type bodyPostings struct {
	// contents holds the content hash of each document.
	contents []uint64
	// stems holds the hashes of the stems, sorted. The postings of stems[i] are packed[starts[i]:starts[i+1]].
	stems  []uint64
	starts []uint32
	// packed has an index into contents in the upper half of each entry, and the counts of the two zones in the lower half.
	packed []uint32
}

// bodyZonesMask selects the counts of inBody and inFiles, which are the first two zones.
const bodyZonesMask = 1<<16 - 1

// packBodyPostings turns the terms of each document into postings by stem. stemHashes holds the hash of each term by its number.
func packBodyPostings(contents []uint64, terms [][]store.Term, stemHashes []uint64) *bodyPostings {
	next, total := make([]uint32, len(stemHashes)), 0
	numbers := make([]uint32, 0, len(stemHashes))
	for _, list := range terms {
		total += len(list)
		for _, term := range list {
			if next[term.Number]++; next[term.Number] == 1 {
				numbers = append(numbers, term.Number)
			}
		}
	}
	slices.SortFunc(numbers, func(a, b uint32) int { return cmp.Compare(stemHashes[a], stemHashes[b]) })
	p := &bodyPostings{contents, make([]uint64, len(numbers)), make([]uint32, len(numbers)+1), make([]uint32, total)}
	for i, number := range numbers {
		p.stems[i], p.starts[i+1] = stemHashes[number], p.starts[i]+next[number]
		next[number] = p.starts[i]
	}
	for document, list := range terms {
		for _, term := range list {
			p.packed[next[term.Number]] = uint32(document)<<16 | term.Frequency
			next[term.Number]++
		}
	}
	return p
}

// fillCounts enters the counts of a stem by document number, and returns how many it entered. numbers holds each document's number
// in a view, or -1 if the view lacks it.
func (p *bodyPostings) fillCounts(counts []countsPerZone, stem uint64, numbers []int32) (entered int) {
	if at, found := slices.BinarySearch(p.stems, stem); found {
		for _, entry := range p.packed[p.starts[at]:p.starts[at+1]] {
			if number := numbers[entry>>16]; number >= 0 {
				counts[number] = countsPerZone(entry & bodyZonesMask)
				entered++
			}
		}
	}
	return entered
}

// documentID is the id under which a content is stored.
func documentID(contentHash uint64) string { return strconv.FormatUint(contentHash, 16) }

func (p *bodyPostings) encode() (raw []byte, err error) {
	lengths := []uint32{uint32(len(p.contents)), uint32(len(p.stems)), uint32(len(p.packed))}
	raw = make([]byte, 0, 4*(len(lengths)+2*len(p.contents)+2*len(p.stems)+len(p.starts)+len(p.packed)))
	for _, list := range []any{lengths, p.contents, p.stems, p.starts, p.packed} {
		if raw, err = binary.Append(raw, binary.LittleEndian, list); err != nil {
			return nil, err
		}
	}
	return raw, nil
}

func decodeBodyPostings(raw []byte) (*bodyPostings, error) {
	var failed error
	read := func(into any) {
		size, err := binary.Decode(raw, binary.LittleEndian, into)
		raw, failed = raw[size:], errors.Join(failed, err)
	}
	lengths := make([]uint32, 3)
	read(lengths)
	p := &bodyPostings{make([]uint64, lengths[0]), make([]uint64, lengths[1]), make([]uint32, lengths[1]+1), make([]uint32, lengths[2])}
	for _, list := range []any{p.contents, p.stems, p.starts, p.packed} {
		read(list)
	}
	return p, failed
}
