package meaning

// Vector is a text's meaning, of unit length.
type Vector []float32

// Vectors holds an item's vectors by part.
type Vectors [Parts]Vector

// Cosine is 0 where a vector is nil.
func Cosine(a, b Vector) float64 {
	var sum float32
	for i := range min(len(a), len(b)) {
		sum += a[i] * b[i]
	}
	return float64(sum)
}
