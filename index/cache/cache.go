// Package cache avoids repeated work. Save and Load keep a value in a file between runs, and a Memo keeps values in memory from one
// scan of a repository to the next.
package cache

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"sync"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/skillatlas/skillatlas/index/disk"
)

const bufferSize = 256 << 10

// Save replaces a file with a value, in one step. The inputs are what the value was computed from: only their hash is
// stored, and Load must be given equal ones.
//
// The file holds that hash, the value as MessagePack, and a checksum. Unlike encoding/gob, MessagePack tells a nil list
// from an empty one, and a nil pointer from a pointer to false. It skips unexported fields (see EncodeFields), and
// writes a separate copy for each pointer to a shared value.
func Save[T any](file string, value *T, inputs ...any) error {
	header, err := hashBuildAndInputs[T](inputs)
	if err != nil {
		return err
	}
	return disk.WriteCache(file, func(w io.Writer) error {
		checksum := crc32.NewIEEE()
		out := bufio.NewWriterSize(io.MultiWriter(w, checksum), bufferSize)
		_, _ = out.Write(header) // Flush reports a failed write.
		if err := cmp.Or(newEncoder(out).Encode(value), out.Flush()); err != nil {
			return err
		}
		// The checksum also reveals a file that a power cut damaged, so there is no need to wait for the disk.
		_, err := w.Write(checksum.Sum(nil))
		return err
	})
}

// Load returns the value in a file. It returns nil if the file is missing or damaged, or was saved by another build of the
// program or with other inputs.
func Load[T any](file string, inputs ...any) *T {
	data, err := os.ReadFile(file)
	if err != nil || len(data) < sha256.Size+crc32.Size {
		return nil
	}
	header, err := hashBuildAndInputs[T](inputs)
	if err != nil || !bytes.HasPrefix(data, header) {
		return nil
	}
	data, saved := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	if crc32.ChecksumIEEE(data) != binary.BigEndian.Uint32(saved) {
		return nil
	}
	decoder := msgpack.NewDecoder(bytes.NewReader(data[len(header):]))
	decoder.UseInternedStrings(true)
	value := new(T)
	if decoder.Decode(value) != nil {
		return nil
	}
	return value
}

func newEncoder(w io.Writer) *msgpack.Encoder {
	encoder := msgpack.NewEncoder(w)
	encoder.UseArrayEncodedStructs(true) // Only the same build reads the file, so it needs no field names.
	encoder.UseInternedStrings(true)     // Many items share one text, such as all the hooks of a settings file.
	encoder.SetSortMapKeys(true)         // Equal inputs must have the same hash.
	return encoder
}

// hashBuildAndInputs hashes all that must be the same when the file is loaded: the build, the value's type and the inputs.
func hashBuildAndInputs[T any](inputs []any) ([]byte, error) {
	build, err := buildID()
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	err = newEncoder(digest).Encode([]any{build, fmt.Sprintf("%T", (*T)(nil)), inputs})
	return digest.Sum(nil), err
}

// EncodeFields writes the struct fields that the given pointers point to. A type with unexported fields calls
// EncodeFields in its EncodeMsgpack method.
func EncodeFields(encoder *msgpack.Encoder, fields []any) error { return encoder.Encode(fields) }

// DecodeFields reads what EncodeFields wrote, into the same fields.
func DecodeFields(decoder *msgpack.Decoder, fields []any) error {
	if _, err := decoder.DecodeArrayLen(); err != nil {
		return err
	}
	return decoder.DecodeMulti(fields...)
}

// buildID identifies this binary. Another build may have other types and rules, so that build must not use the cache files of this build.
var buildID = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = program.Close() }()
	info, err := program.Stat()
	if err != nil {
		return "", err
	}
	// The linker puts a hash of the whole program near the start of the executable, so reading only the start is enough.
	start, err := io.ReadAll(io.LimitReader(program, 32<<10))
	modules, _ := debug.ReadBuildInfo()
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), sha256.Sum256(start), modules), err
})
