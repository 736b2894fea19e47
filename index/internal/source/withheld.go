package source

import "path"

// Withheld is what must stay out of an inventory that is published.
type Withheld struct {
	// Paths holds files and whole folders.
	Paths map[string]bool
	// Unasked holds the folders for which git could not say what it ignores. There the .gitignore files decide.
	Unasked map[string]bool
}

// Withhold keeps more paths out of the reading. w may be nil.
func (t *Tree) Withhold(w *Withheld) { t.withheld = w }

func (t *Tree) withholds(name string) bool {
	if t.withheld == nil {
		return false
	}
	unasked := t.withheld.Unasked["."]
	for at := name; at != "." && at != "/"; at = path.Dir(at) {
		if t.withheld.Paths[at] {
			return true
		}
		unasked = unasked || t.withheld.Unasked[at]
	}
	return unasked && name != "." && t.gitIgnores(name)
}
