//go:build amd64 || arm64

package matrix

import (
	"runtime"

	"github.com/tphakala/simd/cpu"
)

const (
	blockRows = 6
	lanes     = 8 // how many floats an AVX2 register holds, or two NEON registers
)

var hasKernels = runtime.GOARCH == "arm64" || cpu.HasAVX2() && cpu.HasFMA()

// Padded rounds a number of columns up to one that Multiply is fast for.
func Padded(columns int) int {
	if !hasKernels {
		return columns
	}
	return (columns + lanes - 1) / lanes * lanes
}

// These kernels compute one block of the product c = a·b, and keep it in registers meanwhile. Strides count floats.
func multiply6x8(c, a, b *float32, depth, cStride, aRowStride, aColumnStride, bStride int)
func multiply6x16(c, a, b *float32, depth, cStride, aRowStride, aColumnStride, bStride int)

// multiplyInBlocks sets c to a·b, or reports that the kernels do not suit the processor or the shape of c.
func multiplyInBlocks(c, a, b Matrix) bool {
	if !hasKernels || c.Rows < blockRows || c.Columns%lanes != 0 {
		return false
	}
	for next := 0; next < c.Rows; next += blockRows {
		row := min(next, c.Rows-blockRows) // The last block may overlap the one before it.
		for column := 0; column < c.Columns; column += 2 * lanes {
			kernel := multiply6x16
			if c.Columns-column == lanes {
				kernel = multiply6x8
			}
			kernel(&c.Values[row*c.rowStride+column], &a.Values[row*a.rowStride], &b.Values[column],
				a.Columns, c.rowStride, a.rowStride, a.columnStride, b.rowStride)
		}
	}
	return true
}
