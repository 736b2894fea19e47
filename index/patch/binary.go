package patch

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/ascii85"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

const base85Digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"

// writeBinary writes a change in git's binary form. It is a delta, which holds only the new lines: the whole file might hold a secret.
func writeBinary(out *strings.Builder, c change, lines []line) {
	before, after := objectID(c.before), objectID(c.after())
	form, data := "delta", delta(lines, len(c.before), len(c.after()))
	switch {
	case c.from == "":
		before, form, data = [sha1.Size]byte{}, "literal", c.after()
	case c.to == "":
		after, form, data = [sha1.Size]byte{}, "literal", nil
	case len(c.after()) == 0:
		form, data = "literal", nil
	}
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(data) // Writing to memory cannot fail.
	_ = packer.Close()
	fmt.Fprintf(out, "index %x..%x\nGIT binary patch\n%s %d\n", before, after, form, len(data))
	for row := range slices.Chunk(packed.Bytes(), 52) {
		out.WriteByte(base85Digits[9+len(row)]) // A to z stand for the lengths 1 to 52.
		for group := range slices.Chunk(row, 4) {
			digits := []byte("!!!!!")
			if padded := append(slices.Clone(group), 0, 0, 0)[:4]; binary.BigEndian.Uint32(padded) != 0 {
				ascii85.Encode(digits, padded)
			}
			for _, digit := range digits {
				out.WriteByte(base85Digits[digit-'!'])
			}
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
}

func objectID(data []byte) [sha1.Size]byte {
	return sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))
}

// delta gives the instructions of git's pack format that copy each line that stays, and insert each new one.
func delta(lines []line, sizeBefore, sizeAfter int) []byte {
	const copyWithAllFields, longestInsertion = 0xff, 127
	data := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(sizeBefore)), uint64(sizeAfter))
	offset, kept := 0, 0
	for _, l := range append(slices.Clip(lines), line{sign: '-'}) {
		if !l.isChanged() {
			kept += len(l.raw)
			continue
		}
		if kept > 0 {
			data = binary.LittleEndian.AppendUint32(append(data, copyWithAllFields), uint32(offset))
			data, offset, kept = append(data, byte(kept), byte(kept>>8), byte(kept>>16)), offset+kept, 0
		}
		if l.sign == '-' {
			offset += len(l.raw)
			continue
		}
		for part := range slices.Chunk([]byte(l.raw), longestInsertion) {
			data = append(append(data, byte(len(part))), part...)
		}
	}
	return data
}
