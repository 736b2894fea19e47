package embedding

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/skillatlas/skillatlas/index/disk"
)

const (
	// keepUnusedFor is how long the file keeps a vector that no item uses.
	keepUnusedFor = 30 * 24 * time.Hour
	// A vector's time of last use is updated only once it is renewAfter old, so that the file is not rewritten at each use.
	renewAfter = 7 * 24 * time.Hour
)

// vectorFile caches vectors between runs, for all sources together. Its records have a fixed size and a checksum
// each, and the file is only appended to or replaced whole. Appending needs no lock, because a record that is
// damaged or lost in a race is simply computed again. The zero value caches nothing.
type vectorFile struct {
	path       string
	dimensions int
}

// record is a key, the time of its last use, the vector, and a checksum of them.
type record []byte

const (
	usedAt   = len(key{})
	vectorAt = usedAt + 8
)

func newRecord(k key, vector Vector, used time.Time) record {
	r := binary.LittleEndian.AppendUint64(k[:], uint64(used.Unix()))
	for _, value := range vector {
		r = binary.LittleEndian.AppendUint32(r, math.Float32bits(value))
	}
	return binary.LittleEndian.AppendUint32(r, crc32.ChecksumIEEE(r))
}

func (r record) key() key { return key(r[:usedAt]) }

func (r record) idle() time.Duration {
	return time.Since(time.Unix(int64(binary.LittleEndian.Uint64(r[usedAt:])), 0))
}

func (r record) vector() Vector {
	vector := make(Vector, (len(r)-vectorAt-crc32.Size)/4)
	for i := range vector {
		vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(r[vectorAt+4*i:]))
	}
	return vector
}

func (r record) intact() bool {
	end := len(r) - crc32.Size
	return crc32.ChecksumIEEE(r[:end]) == binary.LittleEndian.Uint32(r[end:])
}

// scan visits the first intact record of each key, and tells whether the file holds nothing else.
func (f vectorFile) scan(visit func(record)) (clean bool) {
	file, err := os.Open(f.path)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	reader, r := bufio.NewReaderSize(file, 256<<10), make(record, vectorAt+4*f.dimensions+crc32.Size)
	seen := map[key]bool{}
	for clean = true; ; {
		if _, err := io.ReadFull(reader, r); err != nil {
			return clean && errors.Is(err, io.EOF)
		}
		if !r.intact() || seen[r.key()] {
			clean = false
			continue
		}
		seen[r.key()] = true
		visit(r)
	}
}

// load sets each nil vector in wanted that the file has. It also rewrites the file if that has damaged or expired records.
func (f vectorFile) load(wanted map[key]Vector) {
	if f.path == "" {
		return
	}
	outdated := false
	clean := f.scan(func(r record) {
		vector, isWanted := wanted[r.key()]
		if isWanted && vector == nil {
			wanted[r.key()] = r.vector()
		}
		// Waiting for renewAfter beyond the expiry lets one rewrite remove many records.
		outdated = outdated || isWanted && r.idle() > renewAfter || r.idle() > keepUnusedFor+renewAfter
	})
	if outdated || !clean {
		f.rewrite(wanted)
	}
}

// rewrite updates the time of last use of the wanted vectors, and drops the records that are damaged or have expired.
func (f vectorFile) rewrite(wanted map[key]Vector) {
	_ = disk.WriteCache(f.path, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 256<<10)
		f.scan(func(r record) {
			if vector := wanted[r.key()]; vector != nil {
				r = newRecord(r.key(), vector, time.Now())
			}
			if r.idle() < keepUnusedFor {
				_, _ = out.Write(r) // Flush has the error.
			}
		})
		return out.Flush()
	})
}

// add appends all records in one write, so that those of two processes are not interleaved.
func (f vectorFile) add(made map[key]Vector) {
	if f.path == "" || len(made) == 0 || os.MkdirAll(filepath.Dir(f.path), 0o700) != nil {
		return
	}
	var records []byte
	for k, vector := range made {
		records = append(records, newRecord(k, vector, time.Now())...)
	}
	if file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.Write(records)
		_ = file.Close()
	}
}
