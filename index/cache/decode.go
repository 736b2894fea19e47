package cache

import (
	"bytes"
	"encoding/binary"
	"math"
	"reflect"
	"unsafe"
)

// decoder mirrors encoder. It is given checked data only, and panics on any other.
type decoder struct {
	data     []byte
	at       int
	pointers []reflect.Value
}

func (d *decoder) uint() uint64 {
	n, size := binary.Uvarint(d.data[d.at:])
	d.at += size
	return n
}

func (d *decoder) int() int { return int(d.uint()) } //nolint:gosec // It was an int.

// value fills a zero value.
func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(d.string())
	case v.CanInt():
		v.SetInt(int64(d.uint())) //nolint:gosec // It was an int64.
	case v.CanUint():
		v.SetUint(d.uint())
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(d.uint()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.value(field(v, i))
		}
	case kind == reflect.Array:
		d.elements(v)
	default:
		if n := d.int(); n != 0 {
			d.nonZero(v, n-1)
		}
	}
}

// nonZero fills a value whose length, or pointer's place, is n.
func (d *decoder) nonZero(v reflect.Value, n int) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		d.at += n
		v.SetBytes(bytes.Clone(d.data[d.at-n : d.at]))
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		d.elements(v)
	case kind == reflect.Map:
		d.entries(v, n)
	case n < len(d.pointers):
		v.Set(d.pointers[n])
	default:
		fresh := reflect.New(v.Type().Elem())
		d.pointers = append(d.pointers, fresh)
		v.Set(fresh)
		d.value(fresh.Elem())
	}
}

func (d *decoder) string() string {
	length, end := d.int(), 0
	if length == 0 {
		return ""
	}
	if length >= minShared {
		end = d.int()
	}
	if end == 0 {
		d.at += length
		end = d.at
	}
	return unsafe.String(&d.data[end-length : end][0], length) //nolint:gosec // Nothing writes to data.
}

func (d *decoder) elements(v reflect.Value) {
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

func (d *decoder) entries(v reflect.Value, count int) {
	v.Set(reflect.MakeMapWithSize(v.Type(), count))
	key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for range count {
		key.SetZero()
		value.SetZero()
		d.value(key)
		d.value(value)
		v.SetMapIndex(key, value)
	}
}
