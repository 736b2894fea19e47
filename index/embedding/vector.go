package embedding

import "github.com/tphakala/simd/f32"

// Vector is a text's meaning, of unit length.
type Vector []float32

// Vectors holds an item's vectors by part.
type Vectors [Parts]Vector

// Cosine is 0 where a vector is nil.
func Cosine(a, b Vector) float64 { return float64(f32.DotProduct(a, b)) }
