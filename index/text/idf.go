package text

import "math"

// IDF is BM25's inverse document frequency, log(1 + (N-df+0.5)/(df+0.5)), of a
// term that df of N documents hold. It is above 0 for any df up to N.
func IDF(documents, df int) float64 {
	return math.Log(float64(documents+1) / (float64(df) + 0.5))
}
