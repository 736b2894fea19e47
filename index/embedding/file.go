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

// vectorCacheFile caches vectors between runs, for all sources together. Its records have a fixed size and a checksum
// each, and the file is only appended to or replaced whole. Appending needs no lock, because a record that is
// damaged or lost in a race is simply computed again. The zero value caches nothing.
type vectorCacheFile struct {
	path       string
	dimensions int
}

// vectorRecord is one record of the cache file: the hash of a text, the time of last use, the text's vector, and a checksum of those three.
type vectorRecord []byte

const (
	usedAt   = len(textHash{})
	vectorAt = usedAt + 8
)

func newRecord(k textHash, vector Vector, used time.Time) vectorRecord {
	r := binary.LittleEndian.AppendUint64(k[:], uint64(used.Unix()))
	for _, value := range vector {
		r = binary.LittleEndian.AppendUint32(r, math.Float32bits(value))
	}
	return binary.LittleEndian.AppendUint32(r, crc32.ChecksumIEEE(r))
}

func (r vectorRecord) textHash() textHash { return textHash(r[:usedAt]) }

func (r vectorRecord) timeSinceLastUse() time.Duration {
	return time.Since(time.Unix(int64(binary.LittleEndian.Uint64(r[usedAt:])), 0))
}

func (r vectorRecord) decodeVector() Vector {
	vector := make(Vector, (len(r)-vectorAt-crc32.Size)/4)
	for i := range vector {
		vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(r[vectorAt+4*i:]))
	}
	return vector
}

func (r vectorRecord) hasValidChecksum() bool {
	end := len(r) - crc32.Size
	return crc32.ChecksumIEEE(r[:end]) == binary.LittleEndian.Uint32(r[end:])
}

// visitValidRecords visits the first undamaged record for each text, and reports whether the file is free of damaged and duplicate records.
func (f vectorCacheFile) visitValidRecords(visit func(vectorRecord)) (clean bool) {
	file, err := os.Open(f.path)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	reader, r := bufio.NewReaderSize(file, 256<<10), make(vectorRecord, vectorAt+4*f.dimensions+crc32.Size)
	seen := map[textHash]bool{}
	for clean = true; ; {
		if _, err := io.ReadFull(reader, r); err != nil {
			return clean && errors.Is(err, io.EOF)
		}
		if !r.hasValidChecksum() || seen[r.textHash()] {
			clean = false
			continue
		}
		seen[r.textHash()] = true
		visit(r)
	}
}

// loadVectors fills each nil vector in wanted from the cache file, where the file has that vector. It also rewrites the file
// if the file has damaged or expired records.
func (f vectorCacheFile) loadVectors(wanted map[textHash]Vector) {
	if f.path == "" {
		return
	}
	outdated := false
	clean := f.visitValidRecords(func(r vectorRecord) {
		vector, isWanted := wanted[r.textHash()]
		if isWanted && vector == nil {
			wanted[r.textHash()] = r.decodeVector()
		}
		// An expired record causes a rewrite only after the extra time renewAfter, so that one rewrite removes many records.
		outdated = outdated || isWanted && r.timeSinceLastUse() > renewAfter || r.timeSinceLastUse() > keepUnusedFor+renewAfter
	})
	if outdated || !clean {
		f.rewriteWithoutExpired(wanted)
	}
}

// rewriteWithoutExpired updates the time of last use of the wanted vectors, and drops the records that are damaged or have expired.
func (f vectorCacheFile) rewriteWithoutExpired(wanted map[textHash]Vector) {
	_ = disk.WriteCache(f.path, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 256<<10)
		f.visitValidRecords(func(r vectorRecord) {
			if vector := wanted[r.textHash()]; vector != nil {
				r = newRecord(r.textHash(), vector, time.Now())
			}
			if r.timeSinceLastUse() < keepUnusedFor {
				_, _ = out.Write(r) // Flush has the error.
			}
		})
		return out.Flush()
	})
}

// appendVectors appends vectors to the cache file in a single write, so that the records of two processes are not interleaved.
func (f vectorCacheFile) appendVectors(made map[textHash]Vector) {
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
