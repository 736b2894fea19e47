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
	// unusedFor is how long the file keeps a vector that no item wants.
	unusedFor = 30 * 24 * time.Hour
	// renewAfter keeps the file from being rewritten at each use.
	renewAfter = 7 * 24 * time.Hour
)

// vectorFile keeps vectors between runs, for all sets of sources. Records have
// one size and a checksum each, and the file is only appended to or replaced
// whole. So appending needs no lock: damage or a race costs a vector, which is made again.
// The zero value keeps nothing.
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
	r := binary.LittleEndian.AppendUint64(k[:], uint64(used.Unix())) //nolint:gosec // idle converts it back.
	for _, value := range vector {
		r = binary.LittleEndian.AppendUint32(r, math.Float32bits(value))
	}
	return binary.LittleEndian.AppendUint32(r, crc32.ChecksumIEEE(r))
}

func (r record) key() key { return key(r[:usedAt]) }

func (r record) idle() time.Duration {
	return time.Since(time.Unix(int64(binary.LittleEndian.Uint64(r[usedAt:])), 0)) //nolint:gosec // See newRecord.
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

// fill gives the wanted keys that have no vector theirs, where the file has it, and tidies the file.
func (f vectorFile) fill(wanted map[key]Vector) {
	if f.path == "" {
		return
	}
	outdated := false
	clean := f.scan(func(r record) {
		vector, isWanted := wanted[r.key()]
		if isWanted && vector == nil {
			wanted[r.key()] = r.vector()
		}
		// The slack lets many expire in one rewrite.
		outdated = outdated || isWanted && r.idle() > renewAfter || r.idle() > unusedFor+renewAfter
	})
	if outdated || !clean {
		f.rewrite(wanted)
	}
}

// rewrite renews the wanted vectors, and leaves out the damaged and the long unused.
func (f vectorFile) rewrite(wanted map[key]Vector) {
	_ = disk.WriteCache(f.path, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 256<<10)
		f.scan(func(r record) {
			if vector := wanted[r.key()]; vector != nil {
				r = newRecord(r.key(), vector, time.Now())
			}
			if r.idle() < unusedFor {
				_, _ = out.Write(r) // Flush has the error.
			}
		})
		return out.Flush()
	})
}

// add appends in one write, so that two processes' records do not mingle.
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
