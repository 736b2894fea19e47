package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/skillatlas/skillatlas/index/embedding/encoder"
)

func openCachingEncoder(modelDir string) (*cachingEncoder, error) {
	opened, err := encoder.Open(modelDir)
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "skillatlas-evaluate", opened.Digest())
	return &cachingEncoder{opened, dir}, os.MkdirAll(dir, 0o750)
}

// cachingEncoder saves the vector of each text in a file, so that a fit can be repeated quickly.
type cachingEncoder struct {
	*encoder.Encoder
	dir string
}

func (k *cachingEncoder) Encode(text string) []float32 {
	path := filepath.Join(k.dir, fmt.Sprintf("%x", sha256.Sum256([]byte(text))))
	vector := make([]float32, k.Dimensions())
	data, _ := os.ReadFile(path)
	if _, err := binary.Decode(data, binary.LittleEndian, vector); err == nil {
		return vector
	}
	vector = k.Encoder.Encode(text)
	data, _ = binary.Append(nil, binary.LittleEndian, vector)
	_ = os.WriteFile(path, data, 0o600) // A vector that cannot be saved is computed again next time.
	return vector
}
