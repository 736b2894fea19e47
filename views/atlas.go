package views

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/atlas"
	"github.com/skillatlas/skillatlas/views/link"
)

var sizeNames = map[atlas.Size]string{atlas.ByCount: "Count", atlas.ByTokens: "Tokens"}

// atlasAt returns the address of another place, with the same size, colour and search.
func atlasAt(a atlas.Atlas, place atlas.Place) string {
	a.Query.Place = place
	return link.Atlas(a.Query)
}

func isNarrowed(q atlas.Query) bool { return q.Only != nil || q.HasRange() }

// atlasWith returns the address of another size or colour. A range or a category would lose its meaning there.
func atlasWith(a atlas.Atlas, size atlas.Size, colour atlas.Colour) string {
	a.Query.Size, a.Query.Colour = size, colour
	return atlasAt(a, a.Query.Whole())
}

// atlasFaults returns the address of the map of only those items that have errors or warnings.
func atlasFaults(a atlas.Atlas) string {
	a.Query.Colour, a.Query.Only = atlas.ByHealth, []string{string(model.Error), string(model.Warning)}
	return link.Atlas(a.Query)
}

// atlasList returns the address of Browse with the map's repository or part, and with its search or its one kind. It is empty if Browse
// has no filter for what the map is narrowed to.
func atlasList(a atlas.Atlas) string {
	pairs := []string{"q", a.Query.Text, "repo", a.Query.Repo, "context", a.Query.Part}
	if only := a.Shares[0]; isNarrowed(a.Query) {
		if len(a.Shares) > 1 || only.Kind == "" || a.Searched || a.Query.HasRange() {
			return ""
		}
		pairs = append(pairs, loadingFilters(string(only.Kind), !only.Unloaded)...)
	}
	for key, values := range a.Query.Filters {
		for _, value := range values {
			pairs = append(pairs, key, value)
		}
	}
	return link.Browse(pairs...)
}

func tileAddress(a atlas.Atlas, t atlas.Tile) string {
	if t.Item != nil {
		return link.Item(t.Item.ID)
	}
	return atlasAt(a, t.Place)
}

// shareWords describes the items of one category, as in "3 skills, not loaded" or "3 with errors".
func shareWords(s atlas.Share) string {
	if s.Kind == "" {
		return display.Number(s.Items) + " " + s.Label
	}
	return display.Counted(s.Items, display.Kind(s.Kind)) + display.Either(s.Unloaded, ", not loaded", "")
}

func tileTitle(t atlas.Tile) string {
	switch {
	case t.Item != nil:
		// The plugin's name stands above the tile already.
		return displayName(t.Item.Kind, strings.TrimPrefix(t.Item.Name, t.Item.Plugin+":"))
	case t.Part != nil:
		return partName(*t.Part)
	case t.First != "":
		return t.First + ", …"
	case t.Folded > 0:
		return display.Counted(t.Folded, display.Either(t.More, "more ", "")+display.Either(t.FoldsRepos, "repository", "folder"))
	case len(t.Shares) == 1:
		return display.Either(t.More, "+ ", "") + shareWords(t.Shares[0])
	case t.Hits == t.Items:
		return display.Counted(t.Hits, "hit")
	}
	return display.Counted(t.Items, display.Either(t.More, "other", "item"))
}

// legendShare is an entry of the legend, with the keys of the categories that it stands for.
type legendShare struct {
	atlas.Share
	keys []string
}

// legendShares gives each category an entry, except that the kinds which share a colour also share an entry.
func legendShares(shares []atlas.Share) (entries []legendShare) {
	for _, share := range shares {
		if last := len(entries) - 1; last >= 0 && share.Kind != "" && !share.Kind.Callable() && entries[last].Tone == share.Tone {
			entries[last].Category = atlas.Category{Tone: share.Tone, Label: "of other kinds"}
			entries[last].Items, entries[last].keys = entries[last].Items+share.Items, append(entries[last].keys, share.Key)
		} else {
			entries = append(entries, legendShare{share, []string{share.Key}})
		}
	}
	return entries
}

// tileFacts is the line below a tile's title. It says in words what the tile's colour and size stand for.
func tileFacts(a atlas.Atlas, t atlas.Tile) string {
	// A frame has them beside its title, where they need about as much room as 16 letters.
	if t.Frame && t.Width < float64(letterWidth*(len(tileTitle(t))+16)) {
		return ""
	}
	var facts []string
	if a.Searched && t.Hits > 0 && t.Hits < t.Items {
		facts = append(facts, display.Counted(t.Hits, "hit"))
	}
	switch only := t.Shares[0]; {
	case t.Item != nil && only.Unloaded:
		facts = append(facts, "not loaded")
	case t.Item != nil && only.Kind == "":
		facts = append(facts, strings.TrimPrefix(only.Label, "with "))
	case t.Item != nil:
	case t.Part == nil && t.First == "" && t.Folded == 0:
	case len(t.Shares) == 1 && !t.Frame:
		facts = append(facts, shareWords(only))
	default:
		facts = append(facts, display.Counted(t.Items, "item"))
	}
	if t.Folder != "" && t.Frame {
		facts = append(facts, "most in "+t.Folder)
	}
	if t.Tokens > 0 && (t.Frame || a.Query.Size == atlas.ByTokens) {
		facts = append(facts, display.Counted(t.Tokens, "token"))
	}
	return strings.Join(facts, " · ")
}

// tileTooltip holds all that a small tile has no room for.
func tileTooltip(t atlas.Tile) string {
	lines := []string{tileTitle(t)}
	for _, share := range t.Shares {
		if words := shareWords(share); words != lines[0] {
			lines = append(lines, words)
		}
	}
	if t.Tokens > 0 {
		// No conversation loads all parts of a repository.
		where := display.Either(t.Item != nil || t.Place.Part != "", " in every conversation", ", added up over folders and plugins")
		lines = append(lines, "About "+display.Counted(t.Tokens, "token")+where)
	}
	return strings.Join(lines, "\n")
}

// tileClass gives a tile the colour of its category. A tile of several categories stays plain, and shows them as a strip.
func tileClass(a atlas.Atlas, t atlas.Tile) string {
	class := "tile"
	switch {
	case t.Frame:
		return "tile is-frame"
	case len(t.Shares) == 1:
		class += " " + toneClass(t.Shares[0].Category)
	}
	return class + display.Either(a.Searched && t.Hits > 0, " is-hit", "") +
		display.Either(t.Height < twoLines, " is-low", display.Either(t.Height >= threeLines, " is-tall", ""))
}

// These are the heights, in pixels, from which a tile has room for two and for three lines of text.
const twoLines, threeLines = 44, 60

// letterWidth is about the width of a letter in a title, in pixels.
const letterWidth = 8

// partPlace names a part, with its repository if that is needed to tell it from others.
func (f Frame) partPlace(part index.Part) string {
	if part.Name == "." {
		return part.Repo
	}
	return partName(part) + display.Either(f.manyRepos(), " in "+part.Repo, "")
}

func partIcon(of model.ContextType) string {
	return display.Either(of == model.PluginContext, "plugin", "folder")
}

func toneClass(c atlas.Category) string {
	return "tone-" + c.Tone + display.Either(c.Unloaded, " is-unloaded", "")
}

func pixels(length float64) string { return fmt.Sprintf("%.0f", length) }

// stripParts divides a strip among shares. It returns the start of each part, from 0 to 1, followed by the end of the last.
func stripParts(shares []atlas.Share) []float64 {
	edges := make([]float64, len(shares)+1)
	for i, share := range shares {
		edges[i+1] = edges[i] + float64(share.Size)
	}
	for i := range edges {
		edges[i] /= edges[len(shares)]
	}
	return edges
}
