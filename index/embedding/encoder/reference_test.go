package encoder

import (
	"encoding/binary"
	"fmt"
	"os"
	"testing"

	"github.com/tphakala/simd/f32"

	"github.com/skillatlas/skillatlas/index/embedding/encoder/encodertest"
)

func realModel(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("SKILLATLAS_TEST_MODEL")
	if dir == "" {
		t.Skip("SKILLATLAS_TEST_MODEL names no model folder")
	}
	return dir
}

func testdata[V any](t testing.TB, name string) (byName map[string]V) {
	t.Helper()
	if err := readJSON("testdata/"+name, &byName); err != nil {
		t.Fatal(err)
	}
	return byName
}

func TestRealModelMatchesSentenceTransformers(t *testing.T) { compare(t, realModel(t), 0.9999) }

// The tiny model's layers change its vectors little, so it takes a tighter bound to notice a fault in them.
func TestTinyModelMatchesSentenceTransformers(t *testing.T) {
	compare(t, encodertest.Model(t), 0.99999)
}

// compare checks against the vectors that scripts/encoder_peer.py wrote, as 16-bit integers.
func compare(t *testing.T, dir string, least float32) {
	e := open(t, dir)
	references := testdata[[]byte](t, fmt.Sprintf("%d-layers-%d-words.json", e.network.Layers, e.network.Words))
	lowest := float32(1)
	for name, text := range testdata[string](t, "texts.json") {
		stored, want := make([]int16, e.Dimensions()), make([]float32, e.Dimensions())
		if _, err := binary.Decode(references[name], binary.LittleEndian, stored); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		f32.Int16ToFloat32Scale(want, stored, 1)
		f32.Normalize(want, want)
		cosine := f32.DotProduct(e.Encode(text), want)
		if lowest = min(lowest, cosine); !(cosine >= least && cosine < 1.0001) {
			t.Errorf("%s: the cosine is %.6f", name, cosine)
		}
	}
	t.Logf("the lowest cosine is %.6f", lowest)
}
