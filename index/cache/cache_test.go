package cache

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

type node struct {
	Text, Suffix string
	negative     int32
	ratio        float32
	digest       [2]uint64
	off          *bool
	none, empty  []string
	raw          []byte
	byName       map[string]struct{ next *node }
	next         *node
	anything     any
}

func sample() *node {
	text := strings.Repeat("a long line\n", 1000)
	n := &node{
		Text: text, Suffix: text[5:], negative: -3, ratio: 0.1, digest: [2]uint64{1, 1 << 63},
		off: new(false), none: nil, empty: []string{}, raw: []byte("raw"), next: &node{raw: []byte{}},
	}
	n.byName = map[string]struct{ next *node }{"self": {n}, "next": {n.next}, "none": {}}
	return n
}

func saved(t *testing.T, value *node, others ...any) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "part", "value")
	if err := Save(file, value, others...); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAValueComesBackExactly(t *testing.T) {
	file := saved(t, sample())
	got := Load[node](file)
	if !reflect.DeepEqual(got, sample()) || got.byName["self"].next != got || got.byName["next"].next != got.next {
		t.Errorf("loaded %+v", got)
	}
	info, _ := os.Stat(file)
	if info.Size() > int64(len(got.Text))+500 || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the file has %d bytes and mode %v", info.Size(), info.Mode())
	}
}

func TestAValueMayPointIntoAnother(t *testing.T) {
	before, after := sample(), sample()
	file := saved(t, &node{next: before.next, Text: before.Text}, before)
	if got := Load[node](file, after); got == nil || got.next != after.next || got.Text != after.Text {
		t.Errorf("loaded %+v", got)
	}
	if after.negative++; Load[node](file, after) != nil || Load[node](file) != nil {
		t.Error("it loaded beside a different value")
	}
}

func TestDamageIsAMiss(t *testing.T) {
	file := saved(t, &node{Text: "short"})
	whole, _ := os.ReadFile(file)
	for at := range whole {
		flipped := append([]byte{}, whole...)
		flipped[at] ^= 1
		for _, data := range [][]byte{flipped, whole[:at]} {
			if err := os.WriteFile(file, data, 0o600); err != nil || Load[node](file) != nil {
				t.Fatalf("damage at byte %d went unnoticed: %v", at, err)
			}
		}
	}
}

func TestAnotherBuildOrTypeIsAMiss(t *testing.T) {
	file := saved(t, sample())
	if Load[string](file) != nil {
		t.Error("it loaded as another type")
	}
	defer func(real func() (string, error)) { buildID = real }(buildID)
	buildID = func() (string, error) { return "another", nil }
	if Load[node](file) != nil {
		t.Error("another build loaded it")
	}
}

func TestAFailedSaveKeepsTheOldValue(t *testing.T) {
	file := saved(t, sample())
	err := Save(file, &node{anything: 1})
	if entries, _ := os.ReadDir(filepath.Dir(file)); err == nil || len(entries) != 1 || !reflect.DeepEqual(Load[node](file), sample()) {
		t.Errorf("error %v, files %v", err, entries)
	}
}
