package patch

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/source"
)

// decoded is a file's text, as source.Text gives it, with the way back to the file's bytes.
type decoded struct {
	text string
	// offsets holds the place in the file of each byte of the text, and of the text's end. It is -1 inside a character.
	offsets []int
	data    []byte
	// order is nil unless the file is UTF-16.
	order byteOrder
	// lossy is true if the text has U+FFFD in place of bytes that are not valid.
	lossy bool
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func decode(data []byte) *decoded {
	d, at := &decoded{data: data, offsets: make([]int, 0, len(data)+1)}, 0
	switch {
	case source.IsUTF16(data) && data[0] == 0xff:
		d.order, at = binary.LittleEndian, 2
	case source.IsUTF16(data):
		d.order, at = binary.BigEndian, 2
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		at = 3
	}
	var text strings.Builder
	for afterCR, afterInvalid := false, false; at < len(data); {
		r, size := d.runeAt(at)
		invalid, isCR := r == utf8.RuneError && size < 3, r == '\r'
		if continues := afterCR && r == '\n' || afterInvalid && invalid && d.order == nil; !continues {
			if isCR {
				r = '\n'
			}
			written, _ := text.WriteRune(r)
			d.offsets = append(d.offsets, []int{at, -1, -1, -1}[:written]...)
		}
		afterCR, afterInvalid, at, d.lossy = isCR, invalid, at+size, d.lossy || invalid
	}
	d.text, d.offsets = text.String(), append(d.offsets, len(data))
	return d
}

func (d *decoded) runeAt(at int) (r rune, size int) {
	rest := d.data[at:]
	switch {
	case d.order == nil:
		return utf8.DecodeRune(rest)
	case len(rest) < 2:
		return utf8.RuneError, 1
	}
	r = rune(d.order.Uint16(rest))
	if len(rest) >= 4 {
		if pair := utf16.DecodeRune(r, rune(d.order.Uint16(rest[2:]))); pair != utf8.RuneError {
			return pair, 4
		}
	}
	if utf16.IsSurrogate(r) {
		return utf8.RuneError, 2
	}
	return r, 2
}

// encode gives the bytes for a text that is put at an offset. Its lines end as the line at that offset does, or else as the one before.
func (d *decoded) encode(text string, at int) []byte {
	data := []byte(text)
	if d.order != nil {
		data = nil
		for _, unit := range utf16.Encode([]rune(text)) {
			data = d.order.AppendUint16(data, unit)
		}
	}
	first, rest, hasLines := strings.Cut(text, "\n")
	end := strings.LastIndexByte(d.text[:at], '\n')
	if next := strings.IndexByte(d.text[at:], '\n'); next >= 0 {
		end = at + next
	}
	if !hasLines || end < 0 {
		return data
	}
	data = d.encode(first, at)
	for line := range strings.SplitSeq(rest, "\n") {
		data = append(append(data, d.data[d.offsets[end]:d.offsets[end+1]]...), d.encode(line, at)...)
	}
	return data
}

// sharedEnds gives the lengths of the start and of the end that two texts share, in whole characters.
func sharedEnds(a, b string) (start, end int) {
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for start > 0 && start < len(a) && !utf8.RuneStart(a[start]) {
		start--
	}
	for end < min(len(a), len(b))-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	for end > 0 && !utf8.RuneStart(a[len(a)-end]) {
		end--
	}
	return start, end
}
