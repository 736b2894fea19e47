package verdicts

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"
	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

const heading = "# A model's verdicts on pairs of descriptions, written by `skillatlas judge`. Delete one to have it judged again.\n"

// Record adds answers to a file, under its lock, so that two runs at once lose
// nothing. It leaves a file that has a mistake as it is.
func Record(file string, answers []model.Answer) error {
	// The file often lies in a scanned repository, which must not choose where a new one appears.
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		if info, err := os.Lstat(file); err == nil && info.Mode().Type() == fs.ModeSymlink { // or else another run has just made it
			return fmt.Errorf("%s is a link that leads nowhere", file)
		}
	}
	return lockedfile.Transform(file, func(data []byte) ([]byte, error) {
		entries, err := parseWhole(file, data)
		if err != nil {
			return nil, err
		}
		for _, answer := range answers {
			if !slices.Contains(model.Rulings(), answer.Verdict) {
				return nil, fmt.Errorf("%q is no verdict", answer.Verdict)
			}
			entries = append(entries, entryOf(answer))
		}
		return format(entries)
	})
}

func entryOf(answer model.Answer) Entry {
	a, b := answer.A, answer.B
	if cmp.Or(cmp.Compare(vocab.BareName(a.Name), vocab.BareName(b.Name)), cmp.Compare(fingerprint(a), fingerprint(b))) > 0 {
		a, b = b, a
	}
	entry := Entry{
		Pair: answer.Pair, A: Side{a.Name, fingerprint(a)}, B: Side{b.Name, fingerprint(b)},
		Verdict: answer.Verdict, Reason: clean(answer.Reason), Request: clean(answer.Request), By: clean(answer.By), Fix: clean(answer.Fix),
	}
	switch {
	case entry.Fix == "":
	case answer.FixFor == a.ID:
		entry.FixFor = "a"
	default:
		entry.FixFor = "b"
	}
	return entry
}

// format keeps the last verdict on each pair.
func format(entries []Entry) ([]byte, error) {
	latest := map[string]Entry{}
	for _, entry := range entries {
		latest[entry.Pair] = entry
	}
	sorted := slices.SortedFunc(maps.Values(latest), func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.A.Name, y.A.Name), cmp.Compare(x.B.Name, y.B.Name), cmp.Compare(x.Pair, y.Pair))
	})
	out := bytes.NewBufferString(heading)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	err := encoder.Encode(struct {
		Version  int     `yaml:"version"`
		Verdicts []Entry `yaml:"verdicts"`
	}{Version, sorted})
	return out.Bytes(), errors.Join(err, encoder.Close())
}
