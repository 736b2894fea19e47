package sitesearch

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// folds gives how far before each item the first of its copies stands. Copies are of
// one kind and name, and have the same description or mostly the same lines.
func folds(items []*model.Item) []int {
	type title struct {
		kind model.Kind
		name string
	}
	originals := map[title][]wording{}
	distances := make([]int, len(items))
	for at, it := range items {
		key, own := title{it.Kind, vocab.BareName(it.Name)}, wordingOf(at, it)
		if found := slices.IndexFunc(originals[key], own.copies); found >= 0 {
			distances[at] = at - originals[key][found].item
		} else {
			originals[key] = append(originals[key], own)
		}
	}
	return distances
}

type wording struct {
	item        int
	description string
	lines       map[string]bool
}

func wordingOf(number int, it *model.Item) wording {
	w := wording{item: number, lines: map[string]bool{}}
	// The description of a hook or a server says too little of what it runs.
	if it.Handler == nil && it.Server == nil {
		w.description = it.Description
	}
	for line := range strings.Lines(it.Body) {
		if line = strings.TrimSpace(line); line != "" {
			w.lines[line] = true
		}
	}
	return w
}

func (w wording) copies(other wording) bool {
	if w.description != "" && w.description == other.description {
		return true
	}
	shared := 0
	for line := range w.lines {
		if other.lines[line] {
			shared++
		}
	}
	return 2*shared > max(len(w.lines), len(other.lines))
}
