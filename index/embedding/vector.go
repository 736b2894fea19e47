package embedding

import "github.com/tphakala/simd/f32"

// Vector is the embedding of a text. It has unit length.
type Vector []float32

// Vectors holds an item's vectors by part.
type Vectors [Parts]Vector

// Cosine returns the cosine similarity of two vectors, or 0 if one of them is nil.
func Cosine(a, b Vector) float64 { return float64(f32.DotProduct(a, b)) }
