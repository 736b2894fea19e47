package matrix

import (
	"slices"

	"github.com/tphakala/simd/f32"
)

//go:generate go run generate.go

// Multiplier holds the buffers for one multiplication at a time. Its zero value is ready for use.
type Multiplier struct{ rows, columns, products []float32 }

// Multiply sets c to a·b. Only a may be transposed. It is read where it lies, so it can be part of a mapped file.
func (m *Multiplier) Multiply(c, a, b Matrix) {
	if c.Rows != a.Rows || a.Columns != b.Rows || b.Columns != c.Columns || b.columnStride != 1 || c.columnStride != 1 {
		panic("matrix: the shapes of a multiplication do not fit")
	}
	if !multiplyInBlocks(c, a, b) {
		m.multiplyPortably(c, a, b)
	}
}

// tileFloats is how many values of a are applied to all columns of b at a time. That many fit in the CPU's first-level cache.
const tileFloats = 6144

// multiplyPortably uses the SIMD library's dot products, which need each row of a and each column of b in contiguous memory.
func (m *Multiplier) multiplyPortably(c, a, b Matrix) {
	depth := (a.Columns + 7) &^ 7 // This leaves no remainder for a slower loop.
	step := max(4, tileFloats/depth&^3)
	m.columns = copyRows(m.columns, b.Transposed(), depth)
	m.products = resize(m.products, b.Columns*a.Rows)
	products := New(m.products, b.Columns, a.Rows)
	for first := 0; first < a.Rows; first += step {
		rows := min(step, a.Rows-first)
		m.rows = copyRows(m.rows, a.Slice(first, rows, a.Columns), depth)
		for j := range b.Columns {
			f32.DotProductStrided(products.Row(j)[first:], m.rows, m.columns[j*depth:][:depth], rows, depth, depth)
		}
	}
	copyMatrix(c, products.Transposed())
}

func resize(buffer []float32, length int) []float32 { return slices.Grow(buffer[:0], length)[:length] }

// copyRows stores the rows of a matrix one after the other, each filled up to length with zeros. It reuses buffer if it can.
func copyRows(buffer []float32, m Matrix, length int) []float32 {
	buffer = resize(buffer, m.Rows*length)
	if length > m.Columns {
		clear(buffer)
	}
	copyMatrix(New(buffer, m.Rows, length).Slice(0, m.Rows, m.Columns), m)
	return buffer
}
