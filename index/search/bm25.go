package search

import "github.com/skillatlas/skillatlas/index/text"

// filesBoost weighs an occurrence in a supporting file, of which the labelled pools have none.
const filesBoost = 0.3

// collection holds the documents by their number, and the totals of BM25F.
type collection struct {
	documents []document
	count     int
	// totalLength is each zone's number of words, and nonEmpty the documents that have any there.
	totalLength, nonEmpty [zones]int
}

// document is one distinct content. It is empty for a deleted document's number.
type document struct {
	// items holds the ids of the items that have this content.
	items []string
	documentStats
}

// add takes documents in the order of their numbers.
func (c *collection) add(number int, d document) {
	c.documents = append(c.documents, make([]document, number+1-len(c.documents))...)
	c.documents[number] = d
	c.count++
	for where, length := range d.lengths {
		c.totalLength[where] += int(length)
		c.nonEmpty[where] += int(min(length, 1))
	}
}

func (c *collection) idf(df int) float64 { return text.IDF(c.count, df) }

// saturatedTF is the term frequency part of BM25F, from 0 to 1.
func (c *collection) saturatedTF(p posting, params *Parameters) float64 {
	tf := c.weightedTF(p, params)
	return tf / (tf + params.K1)
}

// weightedTF adds up a term's occurrences, each by its zone's boost and length.
func (c *collection) weightedTF(p posting, params *Parameters) float64 {
	lengths, tf := &c.documents[p.document].lengths, 0.0
	zoneBoost := [zones]float64{inName: params.NameBoost, inTrigger: params.DescriptionBoost, inBody: 1, inFiles: filesBoost}
	zoneB := [zones]float64{inName: params.ListingB, inTrigger: params.ListingB, inBody: params.BodyB, inFiles: params.BodyB}
	for where := range zones {
		if n := p.tf.in(where); n > 0 {
			b := zoneB[where]
			relativeLength := float64(lengths[where]) * float64(c.nonEmpty[where]) / float64(max(c.totalLength[where], 1))
			tf += zoneBoost[where] * float64(n) / (1 - b + b*relativeLength)
		}
	}
	return tf
}
