package search

import (
	"github.com/skillatlas/skillatlas/index/internal/text"
	"github.com/skillatlas/skillatlas/index/internal/tuning"
)

// k1 is BM25's saturation: the weighted term frequency that earns half of a term's IDF.
var k1 = tuning.Get("search.k1")

var (
	// zoneBoost weighs an occurrence by where it stands.
	zoneBoost = [zones]float64{inName: 16, inTrigger: 4, inBody: 1, inFiles: 0.3}
	// zoneB is BM25's b for each zone: how fully its length is normalised, from 0 to 1.
	zoneB = [zones]float64{inName: 0.5, inTrigger: 0.5, inBody: 0.9, inFiles: 0.9}
)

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
func (c *collection) saturatedTF(p posting) float64 {
	lengths, tf := &c.documents[p.document].lengths, 0.0
	for where := range zones {
		if n := p.tf.in(where); n > 0 {
			b := zoneB[where]
			relativeLength := float64(lengths[where]) * float64(c.nonEmpty[where]) / float64(max(c.totalLength[where], 1))
			tf += zoneBoost[where] * float64(n) / (1 - b + b*relativeLength)
		}
	}
	return tf / (tf + *k1)
}
