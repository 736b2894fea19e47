package search

import "github.com/skillatlas/skillatlas/index/text"

// filesBoost is the weight of a word in a supporting file. It is not fitted, since the labelled examples have no such files.
const filesBoost = 0.3

// documentCollection holds the documents by number, and the totals that BM25F needs.
type documentCollection struct {
	documents []indexedDocument
	count     int
	// totalLength is the total number of words in each part of the items (name, description, body, files). nonEmpty counts
	// the documents in which that part has any words.
	totalLength, nonEmpty [zones]int
}

// indexedDocument is one distinct text, which several items may share. The slot of a deleted document holds the zero value.
type indexedDocument struct {
	// items holds the ids of the items that have this content.
	items []string
	documentStats
}

// addDocument appends a document. The numbers must be increasing, and may have gaps.
func (c *documentCollection) addDocument(number int, d indexedDocument) {
	c.documents = append(c.documents, make([]indexedDocument, number+1-len(c.documents))...)
	c.documents[number] = d
	c.count++
	for where, length := range d.lengths {
		c.totalLength[where] += int(length)
		c.nonEmpty[where] += int(min(length, 1))
	}
}

func (c *documentCollection) idf(df int) float64 { return text.IDF(c.count, df) }

// saturatedTF is the term frequency part of BM25F, from 0 to 1.
func (c *documentCollection) saturatedTF(p posting, params *Parameters) float64 {
	tf := c.weightedTF(p, params)
	return tf / (tf + params.K1)
}

// weightedTF adds up a term's occurrences in the parts of an item (name, description, body, files). Each part's count
// is weighted by the part's boost and normalized by the part's length.
func (c *documentCollection) weightedTF(p posting, params *Parameters) float64 {
	lengths, tf := &c.documents[p.document].lengths, 0.0
	zoneBoost := [zones]float64{inName: params.NameBoost, inTrigger: params.DescriptionBoost, inBody: 1, inFiles: filesBoost}
	zoneB := [zones]float64{inName: params.ListingB, inTrigger: params.ListingB, inBody: params.BodyB, inFiles: params.BodyB}
	for where := range zones {
		if n := p.tf.countInZone(where); n > 0 {
			b := zoneB[where]
			relativeLength := float64(lengths[where]) * float64(c.nonEmpty[where]) / float64(max(c.totalLength[where], 1))
			tf += zoneBoost[where] * float64(n) / (1 - b + b*relativeLength)
		}
	}
	return tf
}
