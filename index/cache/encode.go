package cache

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// minShared is the length from which a string is worth looking up.
const minShared = 24

// encoder writes values without their types, which the same build knows.
// A length or a pointer's number is written plus one, since 0 is nil.
type encoder struct {
	out     *bufio.Writer
	written int
	err     error

	pointers []reflect.Value
	numbers  map[pointer]int
	// tails finds a written string by its last byte's address, so that neither it
	// nor a suffix of it, such as a file's body, is written again. It is nil for a
	// digest, which must not depend on where strings lie.
	tails map[*byte]span
}

type pointer struct {
	to      reflect.Type
	address unsafe.Pointer
}

type span struct{ end, length int }

func newEncoder() *encoder { return &encoder{numbers: map[pointer]int{}} }

// write leaves errors to Flush.
func (e *encoder) write(s string) {
	_, _ = e.out.WriteString(s)
	e.written += len(s)
}

func (e *encoder) uint(n uint64) {
	count, _ := e.out.Write(binary.AppendUvarint(e.out.AvailableBuffer(), n))
	e.written += count
}

func (e *encoder) int(n int) { e.uint(uint64(n)) } //nolint:gosec // The decoder converts it back.

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		e.string(v.String())
	case v.CanInt():
		e.uint(uint64(v.Int())) //nolint:gosec // The decoder converts it back.
	case v.CanUint():
		e.uint(v.Uint())
	case v.CanFloat():
		e.uint(math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			e.value(field(v, i))
		}
	case kind == reflect.Array:
		e.elements(v)
	case !v.IsValid() || v.IsZero():
		e.int(0)
	case kind == reflect.Bool:
		e.int(1)
	case kind == reflect.Slice:
		e.int(v.Len() + 1)
		e.elements(v)
	case kind == reflect.Map:
		e.entries(v)
	case kind == reflect.Pointer:
		e.pointer(v)
	default:
		e.err = fmt.Errorf("a value of type %s cannot be saved", v.Type())
	}
}

// string writes a length and then the bytes, or for a long string where they already end.
func (e *encoder) string(s string) {
	e.int(len(s))
	if len(s) >= minShared && e.tails != nil {
		tail := unsafe.StringData(s[len(s)-1:]) //nolint:gosec // The address is only compared.
		if known := e.tails[tail]; known.length >= len(s) {
			e.int(known.end)
			return
		}
		e.int(0)
		e.tails[tail] = span{e.written + len(s), len(s)}
	}
	e.write(s)
}

func (e *encoder) elements(v reflect.Value) {
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		count, _ := e.out.Write(v.Bytes())
		e.written += count
		return
	}
	for i := range v.Len() {
		e.value(v.Index(i))
	}
}

func (e *encoder) entries(v reflect.Value) {
	keys := v.MapKeys()
	if v.Type().Key().Kind() == reflect.String { // equal values should have one digest
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	}
	e.int(len(keys) + 1)
	for _, key := range keys {
		e.value(addressable(key))
		e.value(addressable(v.MapIndex(key)))
	}
}

// pointer writes a number, and with a new number what it points to.
func (e *encoder) pointer(v reflect.Value) {
	key := pointer{v.Type(), v.UnsafePointer()}
	if number, known := e.numbers[key]; known {
		e.int(number)
		return
	}
	e.pointers = append(e.pointers, v.Elem().Addr())
	e.numbers[key] = len(e.pointers)
	e.int(len(e.pointers))
	e.value(v.Elem())
}

// field returns a field of an addressable struct as if it were exported.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if !f.CanSet() {
		return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
	}
	return f
}

func addressable(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Struct && v.Kind() != reflect.Array {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}
