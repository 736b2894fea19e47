package verdicts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

const sound = "  - {pair: 012345678901, a: {text: 1e5}, b: {text: ab}, verdict: near}\n"

func TestAMistakeIsNamedAndCostsOnlyItsEntry(t *testing.T) {
	for _, c := range []struct {
		text, cause string
		entries     int
	}{
		{"version: 1\nverdicts:\n" + sound + "  - {pair: x, a: {text: a}, b: {text: b}, verdict: maybe}\n", `"maybe"`, 1},
		{"version: 1\nverdicts:\n  - just words\n" + sound, `needs "pair"`, 1},
		{"version: 3\nverdicts:\n" + sound, "reads version", 0},
		{"version: 2\nverdicts:\n" + sound + "  - {call: x, verdict: near}\n", "neither call nor mention", 1},
		{"version: 1\nverdicts:\n<<<<<<< HEAD\n" + sound, "merge conflict", 0},
		{"version: 1\ndismiss: []\n", "not a file of verdicts", 0},
		{"# Notes\n\nSome text.\n", "not a file of verdicts", 0},
	} {
		var faults fault.List
		if entries := Parse(c.text, &faults); len(entries) != c.entries || len(faults) != 1 || !strings.Contains(faults[0].Message, c.cause) {
			t.Errorf("%q gave %v and %v", c.text, entries, faults)
		}
		file := filepath.Join(t.TempDir(), "v.yaml")
		if err := os.WriteFile(file, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Record(file, nil)
		if after, _ := os.ReadFile(file); err == nil || string(after) != c.text {
			t.Errorf("%q was overwritten", c.text)
		}
	}
}

func TestAFileSavedOnWindowsReadsAlike(t *testing.T) {
	entries, err := Load(saved(t, "\ufeff"+strings.ReplaceAll("version: 1\nverdicts:\n"+sound, "\n", "\r\n")))
	if err != nil || len(entries) != 1 || entries[0].Pair != "012345678901" || entries[0].A.Text != "1e5" {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestTheFileIsSortedAndMasked(t *testing.T) {
	file := filepath.Join(t.TempDir(), "v.yaml")
	secret := "ghp_" + strings.Repeat("aB3dE9", 6)
	for _, names := range [][2]string{{"zip", "tar"}, {"lint", "format"}, {"tar", "zip"}} {
		inquiry := Inquire(&model.Item{Name: names[0]}, &model.Item{Name: names[1]})
		answer := Answer{Inquiry: inquiry, Judged: model.Judged{Verdict: "near", Reason: "a\nb " + secret}}
		if err := Record(file, []Entry{answer.Entry()}); err != nil {
			t.Fatal(err)
		}
	}
	data, _ := os.ReadFile(file)
	entries, err := Load(file)
	if err != nil || len(entries) != 2 || entries[0].A.Name != "format" || entries[1].A.Name != "tar" || strings.Contains(string(data), secret) {
		t.Errorf("got %v from\n%s", err, data)
	}
}

func TestLinesThatNameTheOther(t *testing.T) {
	caller := &model.Item{Name: "ship", Body: "First review the diff.\nThen run `/review`.\nSee code-review-kit.\nUse code-review.\n"}
	for name, want := range map[string][]string{"kit:review": {"Then run `/review`."}, "code-review": {"Use code-review."}, "other": nil} {
		if got := Inquire(caller, &model.Item{Name: name}).A.NamesOther; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
