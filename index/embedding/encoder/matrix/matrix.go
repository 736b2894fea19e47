// Package matrix multiplies matrices of float32 on one core.
package matrix

// Matrix is a view of values that it does not own.
type Matrix struct {
	Values        []float32
	Rows, Columns int
	// The strides say how far apart in Values two neighbouring rows or columns are.
	rowStride, columnStride int
}

// New views the first values as a matrix that is stored row by row.
func New(values []float32, rows, columns int) Matrix {
	return Matrix{Values: values[:rows*columns], Rows: rows, Columns: columns, rowStride: columns, columnStride: 1}
}

// Row returns a row of a matrix that is not transposed.
func (m Matrix) Row(i int) []float32 { return m.Values[i*m.rowStride:][:m.Columns] }

// Slice views a number of rows from firstRow on, and only their first columns.
func (m Matrix) Slice(firstRow, rows, columns int) Matrix {
	m.Values = m.Values[firstRow*m.rowStride:][:(rows-1)*m.rowStride+(columns-1)*m.columnStride+1]
	m.Rows, m.Columns = rows, columns
	return m
}

// Transposed views the rows as columns.
func (m Matrix) Transposed() Matrix {
	return Matrix{Values: m.Values, Rows: m.Columns, Columns: m.Rows, rowStride: m.columnStride, columnStride: m.rowStride}
}

// copyMatrix copies to a matrix of the same shape that is not transposed.
func copyMatrix(to, from Matrix) {
	if from.columnStride == 1 && from.rowStride == from.Columns && to.rowStride == to.Columns {
		copy(to.Values, from.Values)
		return
	}
	// Only a few columns are copied at a time, so that what is read stays in the CPU's cache.
	const step = 32
	for first := 0; first < to.Columns; first += step {
		for i := range to.Rows {
			row, at := to.Row(i)[first:min(first+step, to.Columns)], i*from.rowStride+first*from.columnStride
			for j := range row {
				row[j] = from.Values[at]
				at += from.columnStride
			}
		}
	}
}
