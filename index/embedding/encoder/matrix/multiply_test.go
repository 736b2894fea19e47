package matrix

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomMatrix lies inside a larger one, so that a stray read or write shows. Its small integers add up exactly in any order.
func randomMatrix(rows, columns int) (m Matrix, whole []float32) {
	whole = make([]float32, (rows+2)*(columns+3))
	for i := range whole {
		whole[i] = float32(rand.IntN(17) - 8)
	}
	return New(whole, rows+2, columns+3).Slice(1, rows, columns), whole
}

func multiplyByDefinition(c, a, b Matrix) {
	for i := range c.Rows {
		clear(c.Row(i))
		for k := range a.Columns {
			for j, value := range b.Row(k) {
				c.Row(i)[j] += a.Values[i*a.rowStride+k*a.columnStride] * value
			}
		}
	}
}

func TestBothPathsGiveTheProductAtAnySize(t *testing.T) {
	var m Multiplier
	paths := map[string]func(c, a, b Matrix){"Multiply": m.Multiply, "multiplyPortably": m.multiplyPortably}
	for _, rows := range []int{1, 5, 6, 7, 12, 35} {
		for _, depth := range []int{1, 3, 32, 389} {
			for _, columns := range []int{1, 7, 8, 16, 17, 24, 128} {
				plain, _ := randomMatrix(rows, depth)
				turned, _ := randomMatrix(depth, rows)
				b, _ := randomMatrix(depth, columns)
				for _, a := range []Matrix{plain, turned.Transposed()} {
					for name, multiply := range paths {
						c, whole := randomMatrix(rows, columns)
						want := slices.Clone(whole)
						multiplyByDefinition(New(want, rows+2, columns+3).Slice(1, rows, columns), a, b)
						if multiply(c, a, b); !slices.Equal(whole, want) {
							t.Errorf("%s is wrong for %d×%d times %d×%d, at a column stride of %d", name, rows, depth, depth, columns, a.columnStride)
						}
					}
				}
			}
		}
	}
}
