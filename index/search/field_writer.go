package search

import "github.com/skillatlas/skillatlas/index/search/store"

// fieldWriter collects the terms of one field, for one document of a batch after another.
type fieldWriter struct {
	batch *store.Batch
	// terms holds the terms of the current document.
	terms []store.Term
	// slots is an open-addressed hash table of all the terms of the batch, of which there are used. It is looked up for every word of
	// every text, and a map is slower in BenchmarkColdSync.
	slots []termSlot
	used  int
}

type termSlot struct {
	// hash is 0 in an empty slot.
	hash   uint64
	number uint32
	// at is the term's position in the last document that held it.
	at uint32
}

// term returns the current document's entry for a term, whose frequency is 0 at first. The pointer is valid until the next call.
func (w *fieldWriter) term(text string, hash uint64) *store.Term {
	if w.used >= len(w.slots)/4*3 {
		w.growTable()
	}
	hash = max(hash, 1)
	slot := w.findSlot(hash)
	if slot.hash == 0 {
		slot.hash, slot.number = hash, w.batch.AddTerm(text)
		w.used++
	}
	if int(slot.at) >= len(w.terms) || w.terms[slot.at].Number != slot.number {
		slot.at = uint32(len(w.terms))
		w.terms = append(w.terms, store.Term{Number: slot.number})
	}
	return &w.terms[slot.at]
}

// takeField returns the current document's terms, and starts the next document.
func (w *fieldWriter) takeField(name string) store.Field {
	field := store.Field{Name: name, Terms: w.terms}
	w.terms = w.terms[:0]
	return field
}

// findSlot returns the slot that has the hash, or else the empty slot in which it belongs.
func (w *fieldWriter) findSlot(hash uint64) *termSlot {
	mask := uint64(len(w.slots) - 1)
	for at := hash; ; at++ {
		if slot := &w.slots[at&mask]; slot.hash == hash || slot.hash == 0 {
			return slot
		}
	}
}

func (w *fieldWriter) growTable() {
	old := w.slots
	w.slots = make([]termSlot, max(2*len(old), 1<<10))
	for _, slot := range old {
		if slot.hash != 0 {
			*w.findSlot(slot.hash) = slot
		}
	}
}
