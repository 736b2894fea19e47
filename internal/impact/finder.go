package impact

import (
	"cmp"
	"slices"
	"strings"
)

// span is where a text holds a name.
type span struct {
	start, end int
	name       string
}

// finder finds any number of names in one pass over a text, by looking up each word.
type finder struct {
	// byWord holds the extents of the names under their first run of ASCII letters and digits. Thousands of names may share that word,
	// but they have few extents. wordless holds the names that have no such run.
	byWord   map[string][]extent
	wordless []string
	// names maps each name to itself, so that a match needs no new string.
	names map[string]string
	// lengths has, for each first byte, a bit for each length of such a word. It spares most words the lookup.
	lengths [256]uint64
}

// extent is the length of a name, and of the part before its first word.
type extent struct{ lead, length int }

// newFinder takes names in lower case.
func newFinder(names []string) *finder {
	f := &finder{byWord: map[string][]extent{}, names: map[string]string{}}
	for _, name := range names {
		start, end := nextWord(name, 0)
		if start == end {
			f.wordless = append(f.wordless, name)
			continue
		}
		f.names[name] = name
		if word, e := name[start:end], (extent{start, len(name)}); !slices.Contains(f.byWord[word], e) {
			f.byWord[word] = append(f.byWord[word], e)
		}
		f.lengths[name[start]] |= 1 << ((end - start) % 64)
	}
	return f
}

func nextWord(text string, from int) (start, end int) {
	for start = from; start < len(text) && !isAlphanumeric(text[start]); start++ {
	}
	for end = start; end < len(text) && isAlphanumeric(text[end]); end++ {
	}
	return start, end
}

// find returns the names in a text in order, but not as parts of longer ones.
func (f *finder) find(text string) (found []span) {
	for start, end := nextWord(text, 0); start < end; start, end = nextWord(text, end) {
		found = f.appendAt(found, text, start, end)
		if start > 0 && text[start-1] == '\\' && start+1 < end { // "\nname" in a script
			found = f.appendAt(found, text, start+1, end)
		}
	}
	for _, name := range f.wordless {
		for from := 0; strings.Contains(text[from:], name); {
			from += strings.Index(text[from:], name) + len(name)
			found = append(found, span{from - len(name), from, name})
		}
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return found
}

// Offsets lists where a text holds a name as a whole word, in any ASCII case.
func Offsets(text, name string) (starts []int) {
	for _, at := range newFinder(normalize([]string{name})).find(text) {
		starts = append(starts, at.start)
	}
	return starts
}

// appendAt adds the names whose first word is text[from:to].
func (f *finder) appendAt(found []span, text string, from, to int) []span {
	if f.lengths[text[from]|0x20]&(1<<((to-from)%64)) == 0 {
		return found
	}
	var buffer [64]byte
	for _, e := range f.byWord[string(appendLower(buffer[:0], text[from:to]))] {
		start, end := from-e.lead, from-e.lead+e.length
		if start < 0 || end > len(text) {
			continue
		}
		name, known := f.names[string(appendLower(buffer[:0], text[start:end]))]
		if lead, _ := nextWord(name, 0); !known || lead != e.lead {
			continue
		}
		escaped := start > 1 && text[start-2] == '\\'
		if (!continues(text, start, -1) || escaped || strings.HasSuffix(text[:start], "@agent-")) && !continues(text, end-1, 1) {
			found = append(found, span{start, end, name})
		}
	}
	return found
}

// lines returns the lines of a text that hold a name.
func (f *finder) lines(text string) (lines []FileLine) {
	number, start, end := 0, 0, -1
	for _, at := range f.find(text) {
		if end < at.start {
			number += 1 + strings.Count(text[end+1:at.start], "\n")
			start = strings.LastIndexByte(text[:at.start], '\n') + 1
			line, _, _ := strings.Cut(text[start:], "\n")
			end, lines = start+len(line), append(lines, FileLine{Number: number, Text: line})
		}
		last := &lines[len(lines)-1]
		last.names = append(last.names, span{at.start - start, min(at.end, end) - start, at.name})
	}
	return lines
}

// continues reports whether the word at text[at] goes on to the left (step -1) or to the right (step 1).
func continues(text string, at, step int) bool {
	get := func(i int) byte {
		if i < 0 || i >= len(text) {
			return 0
		}
		return text[i]
	}
	next := get(at + step)
	return isAlphanumeric(text[at]) && (isAlphanumeric(next) || (next == '-' || next == '_') && isAlphanumeric(get(at+2*step)))
}

func isAlphanumeric(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 }
