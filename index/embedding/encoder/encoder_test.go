package encoder

import (
	"slices"
	"strings"
	"testing"

	"github.com/tphakala/simd/f32"

	"github.com/skillatlas/skillatlas/index/embedding/encoder/encodertest"
)

func open(t testing.TB, dir string) *Encoder {
	t.Helper()
	e, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	return e
}

func TestTextsThatShareWordsAreCloser(t *testing.T) {
	e := open(t, encodertest.Model(t))
	asked := e.Encode("review a pull request")
	near, far := f32.DotProduct(asked, e.Encode("Pull request review")), f32.DotProduct(asked, e.Encode("bake sourdough bread"))
	if near < 0.8 || far > 0.5 {
		t.Errorf("the same words have a cosine of %.2f, and others of %.2f", near, far)
	}
}

func TestVectorDoesNotDependOnEarlierTexts(t *testing.T) {
	dir := encodertest.Model(t)
	used := open(t, dir)
	for _, words := range []int{200, 1, 30, 6, 7, 14} {
		text := strings.Repeat("review ", words)
		used.Encode(strings.Repeat("bake bread ", 20))
		if !slices.Equal(used.Encode(text), open(t, dir).Encode(text)) {
			t.Errorf("a text of %d words got another vector than from a new encoder", words)
		}
	}
}
