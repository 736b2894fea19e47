package verdicts

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

func saved(t testing.TB, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "v.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func many(count int) string {
	text := []byte("version: 1\nverdicts:\n")
	for i := range count {
		text = fmt.Appendf(text, "  - pair: a%011d\n    a: {name: a%[1]d, text: b%011[1]d}\n    b: {name: b%[1]d, text: c%011[1]d}\n"+
			"    verdict: near\n    reason: One is for customers, and the other for developers.\n    request: do it\n    by: test\n", i)
	}
	return string(text)
}

// record rules each pair distinct, and gives the file's text afterwards.
func record(file string, pairs ...string) (string, error) {
	var answers []Entry
	for _, pair := range pairs {
		inquiry := Inquiry{Pair: pair, A: InquirySide{Name: pair}, B: InquirySide{Name: "z"}}
		answers = append(answers, Answer{Inquiry: inquiry, Judged: model.Judged{Verdict: "distinct"}}.Entry())
	}
	err := Record(file, answers)
	data, _ := os.ReadFile(file)
	return string(data), err
}

func TestVersion1IsReadWholeAndWrittenAlike(t *testing.T) {
	want := []Entry{{
		Pair: "3f9c01b2a7de", A: Side{"announce", "81d0c4e7f2ab"}, B: Side{"kit:notes", "012345678901"}, Verdict: "conflict",
		Reason: "Both write release notes: from commits.", Request: "write the notes for 2.1", By: "claude",
		FixFor: "a", Fix: "Announce a release to customers. For a changelog, use notes.",
	}, {Pair: "123456789012", A: Side{"format", "aaaaaaaaaaaa"}, B: Side{"检查", "bbbbbbbbbbbb"}, Verdict: "distinct", Reason: "They differ."}}
	if got, err := Load("testdata/version-1.yaml"); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	sample, _ := os.ReadFile("testdata/version-1.yaml")
	comment, _, _ := strings.Cut(string(sample), "\n")
	if got, _, err := formatVerdictFile(verdictFileLayout{head: comment + "\nversion: 1\nverdicts:\n"}, want); err != nil ||
		string(got) != string(sample) {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestAFileOfPairsStaysAtVersion1(t *testing.T) {
	calls, err := Load("testdata/version-2.yaml")
	want := []Entry{{Call: "5be2f04a91c7", From: "publish", To: "kit:polish-prose", Verdict: RuledMention, By: "claude"}}
	if err != nil || !slices.Equal(calls, want) {
		t.Fatalf("got %+v, %v", calls, err)
	}
	file := saved(t, "")
	if text, err := record(file, "p"); err != nil || !strings.Contains(text, "\nversion: 1\n") {
		t.Errorf("got %v and\n%s", err, text)
	}
	err = Record(file, calls)
	text, _ := os.ReadFile(file)
	if entries, _ := Load(file); err != nil || len(entries) != 2 || !strings.Contains(string(text), "\nversion: 2\n") {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestALargeFileIsReadAndAddedTo(t *testing.T) {
	file := saved(t, many(2000))
	_, err := record(file, "new")
	if entries, loadErr := Load(file); err != nil || loadErr != nil || len(entries) != 2001 {
		t.Errorf("got %d entries, %v, %v", len(entries), err, loadErr)
	}
}

func TestAMistakeInALargeFileKeepsItsLine(t *testing.T) {
	for end, entries := range map[string]int{"  - pair: x\n": 2000, "\t- pair: x\n": 0, "version: 3\n": 0} {
		var faults fault.List
		if got := Parse(many(2000)+end, &faults); len(got) != entries || len(faults) != 1 || faults[0].Line != 2+2000*7+1 {
			t.Errorf("%q gave %d entries and %v", end, len(got), faults)
		}
	}
}

func TestNothingPastALimitIsReadOrWritten(t *testing.T) {
	for _, text := range []string{strings.Repeat("\n", maxFileBytes+1), "version: 1\nverdicts:\n" + strings.Repeat("- a\n", 10*maxEntries)} {
		if _, err := Load(saved(t, text)); !strings.Contains(fmt.Sprint(err), "the limit of") {
			t.Errorf("got %v", err)
		}
	}
	text, padding := []byte("version: 1\nverdicts:\n"), strings.Repeat("x", maxFileBytes/1024)
	for i := range 1023 {
		entry := fmt.Sprintf("- {pair: p%d, a: {text: a}, b: {text: b}, verdict: near}\n", i)
		text = append(text, "#"+padding[len(entry)+2:]+"\n"+entry...)
	}
	full := string(text) + "#" + padding[:maxFileBytes-len(text)-2] + "\n"
	if after, err := record(saved(t, full), "new"); !strings.Contains(fmt.Sprint(err), "would pass the limit") || after != full {
		t.Errorf("got %v, and %d bytes", err, len(after))
	}
}

func TestCommentsStayWithTheirEntries(t *testing.T) {
	const (
		head = "# Ours.\nversion: 1 # Not 2.\nverdicts: # Reviewed.\n"
		y    = "\n# Ann checked y.\n- pair: y # Beside.\n  a: {name: y, text: a}\n  # Within.\n  b: {text: b}\n  verdict: near\n"
		b    = "# Bo checked b.\n- pair: b\n  a: {name: b, text: a}\n  b: {text: b}\n  verdict: near # Doubtful.\n  # Below.\n"
		tail = "# The end.\n"
	)
	file := saved(t, head+y+b+tail)
	if got, err := record(file, "m"); err != nil || !strings.HasPrefix(got, head+b+"- pair: m\n") || !strings.HasSuffix(got, y+tail) {
		t.Errorf("got %v and\n%s", err, got)
	}
	if got, err := record(file, "b"); err != nil || !strings.HasPrefix(got, head+"# Bo checked b.\n# Doubtful.\n# Below.\n- pair: b\n") {
		t.Errorf("judged again: got %v and\n%s", err, got)
	}
}

func TestAnyLayoutKeepsItsVerdictsAndComments(t *testing.T) {
	const entry = "{pair: p, a: {text: a}, b: {text: b}, verdict: near}"
	for text, before := range map[string]int{
		"# Mine.":                                                    0,
		"version: 1\nverdicts: [] # Mine.":                           0,
		"version: 1\nverdicts:\n  # Mine.":                           0,
		"# Mine.\nversion: 1":                                        0,
		"version: 1\nverdicts:\n  [" + entry + "] # Mine.":           1,
		"verdicts:\n    - " + entry + "\nversion: 1 # Mine.":         1,
		"---\nversion: 1\nverdicts:\n- " + entry + "\n# Mine.\n...":  1,
		"version: 1\nverdicts:\nverdicts:\n- " + entry + " # Mine.":  1,
		"version: 1\nverdicts:\n- &e " + entry + "\n# Mine.\n- *e\n": 1,
	} {
		file := saved(t, text)
		got, err := record(file, "new")
		if entries, _ := Load(file); err != nil || len(entries) != before+1 || strings.Count(got, "# Mine.") != 1 {
			t.Errorf("%q gave %v and\n%s", text, err, got)
		}
	}
}

// A kill between two writes into the file itself would leave it damaged.
func TestTheOldFileIsNeverWrittenInto(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows replaces no file that is open.")
	}
	file := saved(t, many(3))
	old, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = old.Close() }()
	after, err := record(file, "new")
	if data, _ := io.ReadAll(old); err != nil || string(data) != many(3) || after == many(3) {
		t.Errorf("got %v, and the old file holds\n%s", err, data)
	}
}

func BenchmarkLoad50000(b *testing.B) {
	file := saved(b, many(50_000))
	for b.Loop() {
		if entries, err := Load(file); len(entries) != 50_000 {
			b.Fatal(err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "peak-MiB")
}
