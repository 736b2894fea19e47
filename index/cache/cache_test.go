package cache

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

type node struct {
	Text, Same  string
	Hidden      string `json:"-"`
	Ratio       float32
	Off, Unset  *bool
	None, Empty []string
	ByName      map[string]string
	Private     *private
	Anything    any
}

type private struct {
	name        string
	none, empty []int
	next        *private
}

func (p *private) fields() []any { return []any{&p.name, &p.none, &p.empty, &p.next} }

func (p *private) EncodeMsgpack(e *msgpack.Encoder) error { return EncodeFields(e, p.fields()) }

func (p *private) DecodeMsgpack(d *msgpack.Decoder) error { return DecodeFields(d, p.fields()) }

func sample() *node {
	text := strings.Repeat("a long line\n", 1000)
	return &node{
		Text: text, Same: text, Hidden: "not UTF-8: \xff", Ratio: 0.1, Off: new(false), Empty: []string{},
		ByName: map[string]string{"a": "1", "b": "2", "c": "3"}, Private: &private{name: "first", empty: []int{}, next: &private{}},
	}
}

func saved(t *testing.T, value *node, inputs ...any) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "part", "value")
	if err := Save(file, value, inputs...); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAValueComesBackExactly(t *testing.T) {
	file := saved(t, sample())
	got := Load[node](file)
	if !reflect.DeepEqual(got, sample()) {
		t.Errorf("loaded %+v", got)
	}
	info, _ := os.Stat(file)
	if info.Size() > int64(len(got.Text))+500 || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the file has %d bytes and mode %v", info.Size(), info.Mode())
	}
}

func TestAValueLoadsOnlyWithEqualInputs(t *testing.T) {
	file, input := saved(t, &node{Text: "result"}, sample()), sample()
	if got := Load[node](file, input); got == nil || got.Text != "result" {
		t.Errorf("loaded %+v", got)
	}
	input.Private.name = "changed"
	if Load[node](file, input) != nil || Load[node](file) != nil {
		t.Error("it loaded with different inputs")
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
	err := Save(file, &node{Anything: func() {}})
	if entries, _ := os.ReadDir(filepath.Dir(file)); err == nil || len(entries) != 1 || !reflect.DeepEqual(Load[node](file), sample()) {
		t.Errorf("error %v, files %v", err, entries)
	}
}
