package fit

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/embedding/encoder"
	"github.com/skillatlas/skillatlas/index/model"
)

func spaceOf(t *testing.T, items []*model.Item) *embedding.Embeddings {
	t.Helper()
	opened, err := openModel()
	if err != nil {
		t.Fatal(err)
	}
	space := embedding.New(opened)
	if err := space.Sync(t.Context(), items); err != nil {
		t.Fatal(err)
	}
	return space
}

var openModel = sync.OnceValues(func() (*keptVectors, error) {
	opened, err := encoder.Open(*modelDir)
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "skillatlas-evaluate", opened.Digest())
	return &keptVectors{opened, dir}, os.MkdirAll(dir, 0o750)
})

// keptVectors keeps a file for each text, so that a fit can be repeated quickly.
type keptVectors struct {
	*encoder.Encoder
	dir string
}

func (k *keptVectors) Encode(text string) []float32 {
	path := filepath.Join(k.dir, fmt.Sprintf("%x", sha256.Sum256([]byte(text))))
	vector := make([]float32, k.Dimensions())
	data, _ := os.ReadFile(path)
	if _, err := binary.Decode(data, binary.LittleEndian, vector); err == nil {
		return vector
	}
	vector = k.Encoder.Encode(text)
	data, _ = binary.Append(nil, binary.LittleEndian, vector)
	_ = os.WriteFile(path, data, 0o600) // A vector that is not kept is only made again.
	return vector
}
