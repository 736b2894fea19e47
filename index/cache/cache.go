// Package cache keeps one value in one file, so that a restart need not work it
// out again. Any failure is a miss.
//
// A value comes back exactly as it was saved: with its unexported fields, nil
// apart from empty, and pointers shared as before. encoding/gob keeps none of these.
// Interfaces, functions and channels must be nil.
package cache

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"sync"

	"github.com/skillatlas/skillatlas/index/disk"
)

// Save replaces a file with a value, in one step. The value may point into
// others, which are left out: Load must be given equal ones.
func Save[T any](file string, value *T, others ...any) error {
	e := newEncoder()
	header, err := e.header(reflect.TypeFor[T](), others)
	if err != nil {
		return err
	}
	return disk.WriteCache(file, func(w io.Writer) error {
		checksum := crc32.NewIEEE()
		e.out, e.written, e.tails = bufio.NewWriterSize(io.MultiWriter(w, checksum), 256<<10), 0, map[*byte]span{}
		e.write(string(header))
		e.value(reflect.ValueOf(&value).Elem())
		flushErr := e.out.Flush()
		// The checksum also covers a power cut, so there is no need to wait for the disk.
		_, writeErr := w.Write(checksum.Sum(nil))
		return cmp.Or(e.err, flushErr, writeErr)
	})
}

// Load returns the value that this build saved in a file, or nil. Its strings
// share one buffer, which stays in memory as long as any of them does.
func Load[T any](file string, others ...any) (value *T) {
	data, err := os.ReadFile(file) //nolint:gosec // The caller names a file of the cache.
	if err != nil || len(data) < sha256.Size+crc32.Size {
		return nil
	}
	e := newEncoder()
	header, err := e.header(reflect.TypeFor[T](), others)
	if err != nil || !bytes.HasPrefix(data, header) {
		return nil
	}
	data, saved := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	checksum := crc32.NewIEEE()
	if _, _ = checksum.Write(data); !bytes.Equal(checksum.Sum(nil), saved) {
		return nil
	}
	defer func() {
		if recover() != nil {
			value = nil
		}
	}()
	d := &decoder{data: data, at: len(header), pointers: e.pointers}
	d.value(reflect.ValueOf(&value).Elem())
	return value
}

// header digests all that must be the same at loading, and numbers the others' pointers.
func (e *encoder) header(of reflect.Type, others []any) ([]byte, error) {
	build, err := buildID()
	digest := sha256.New()
	e.out = bufio.NewWriter(digest)
	e.write(build + of.String())
	for _, other := range others {
		e.value(addressable(reflect.ValueOf(other)))
	}
	err = errors.Join(err, e.err, e.out.Flush())
	return digest.Sum(nil), err
}

// buildID tells this binary from any other, whose types and rules may differ.
var buildID = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	binary, err := os.Open(path) //nolint:gosec // It is this program.
	if err != nil {
		return "", err
	}
	defer func() { _ = binary.Close() }()
	info, err := binary.Stat()
	if err != nil {
		return "", err
	}
	// The linker puts a hash of the whole program near its start.
	start, err := io.ReadAll(io.LimitReader(binary, 32<<10))
	modules, _ := debug.ReadBuildInfo()
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), sha256.Sum256(start), modules), err
})
