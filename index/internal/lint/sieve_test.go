package lint

import (
	"slices"
	"strings"
	"testing"
)

func TestTheSieveFindsEachActionAtEveryOffset(t *testing.T) {
	for _, action := range outwardActions.phrases {
		for offset := range 2 * sieveStride {
			if text := strings.Repeat("x", offset) + action; !slices.Contains(outwardActions.heldBy(text), action) {
				t.Errorf("%q got through", text)
			}
		}
	}
}
