package text

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func TestRewordings(t *testing.T) {
	lexicon := NewLexicon(map[string]string{"gl": "general ledger", "zz": "the", "": "empty"})
	for input, want := range map[string][]string{
		"our GL":          {"1+1 [general ledger] false"},
		"general ledgers": {"0+2 [gl] false"},
		"k8s":             {"0+1 [kubernet] false"},
		"directory":       {"0+1 [dir] false", "0+1 [folder] true", "0+1 [目录] true"},
		"ledger general":  nil,
		"zz empty":        nil,
	} {
		var got []string
		for r := range lexicon.Rewordings(Words(input)) {
			got = append(got, fmt.Sprintf("%d+%d %v %v", r.At, len(r.Replaces), r.Stems, r.Synonym))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestOtherFormsLeaveOutSynonymsAndStopWords(t *testing.T) {
	var got []string
	for r := range NewLexicon(map[string]string{"it": "information technology"}).OtherForms(Words("is it a directory?")) {
		got = append(got, r.Text)
	}
	if want := []string{"dir"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIDFIsThatOfBM25(t *testing.T) {
	for _, df := range []float64{0, 1, 50, 100} {
		if got, want := IDF(100, int(df)), math.Log(1+(100-df+0.5)/(df+0.5)); math.Abs(got-want) > 1e-12 {
			t.Errorf("IDF(100, %v) = %v, want %v", df, got, want)
		}
	}
}
