package atlas

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// Layout is a map for one width. A page may stretch it sideways, but keeps its height.
type Layout struct {
	Box
	// Tiles lists each frame before the tiles in it.
	Tiles []Tile
}

// Tile is one rectangle of a map. It stands for an item, a repository or a part, or several of them folded together.
type Tile struct {
	Box
	Group
	// Item is set on the tile of one item, and Severity if that item has an error or a warning.
	Item     *model.Item
	Severity model.Severity
	// Frame is set on a repository or part that has a heading and further tiles below it.
	Frame bool
	// Folder is set on the frame of a collection, if most of its items lie in one folder below it.
	Folder string
	// Folded counts the repositories or parts that share the tile. FoldsRepos says which of the two they are.
	Folded     int
	FoldsRepos bool
	// More is set if others like those on the tile have tiles of their own.
	More bool
	// First is set on the tile of a range. It is the name of the range's first repository, part or item.
	First string
}

// These are sizes in pixels. No tile is smaller than its text needs.
const (
	wideWidth, narrowWidth     = 1200, 358
	minMapHeight, maxMapHeight = 160, 400
	// areaPerItem decides the height of a map with few items.
	areaPerItem = 14000

	// HeadingHeight is the height of a frame's heading.
	HeadingHeight       = 26
	padding             = 3
	minWidth, minHeight = 64, 26
	// minArea is the area below which things are folded, and minFrameArea the area below which a group shows no tiles of its own.
	minArea, minFrameArea = 3400, 15000
	// rangeTiles is the number of ranges into which a place is cut if nothing in it is large enough for a tile.
	rangeTiles = 12
)

func (v *view) layout(width float64) Layout {
	height := float64(len(v.shown) * areaPerItem / int(width))
	l := Layout{Box: Box{Width: width, Height: min(max(height, minMapHeight), maxMapHeight)}}
	if len(v.shown) > 0 {
		l.Tiles = v.fill(l.Box, v.Place, v.shown, true)
	}
	return l
}

// piece is a tile that has not been placed yet.
type piece struct {
	Tile
	cells []*cell
}

// fill divides a box among the cells of a place. It folds more and more of them, until every tile can be read.
func (v *view) fill(box Box, place Place, cells []*cell, isWholeMap bool) (tiles []Tile) {
	total := float64(sizeOf(cells))
	for area := float64(minArea); ; area *= 1.25 {
		minSize := area / box.area() * total
		pieces := v.divide(place, cells, minSize, isWholeMap)
		weights := make([]float64, len(pieces))
		for i, p := range pieces {
			// What is left over after folding may still be too small, and is then drawn larger than it is.
			weights[i] = max(float64(sizeOf(p.cells)), minSize)
		}
		boxes := squarify(box, weights)
		if minSize < total && slices.ContainsFunc(boxes, func(b Box) bool { return b.Width < minWidth || b.Height < minHeight }) {
			continue
		}
		for i, p := range pieces {
			p.Box, p.Totals = boxes[i], v.totals(p.cells)
			inside := Box{p.X + padding, p.Y + HeadingHeight, p.Width - 2*padding, p.Height - HeadingHeight - padding}
			p.Frame = p.Part != nil && p.area() >= minFrameArea && inside.Width >= 2*minWidth && inside.Height >= minHeight
			if p.Frame && p.Part.Type == model.CollectionContext {
				p.Folder = p.cells[0].part.mainFolder
			}
			if tiles = append(tiles, p.Tile); p.Frame {
				tiles = append(tiles, v.fill(inside, p.Place, p.cells, false)...)
			}
		}
		return tiles
	}
}

func sizeOf(cells []*cell) (size int) {
	for _, c := range cells {
		size += c.size
	}
	return size
}

// divide chooses the tiles for some cells, so that only those that hold the leftovers are smaller than minSize.
func (v *view) divide(place Place, cells []*cell, minSize float64, isWholeMap bool) []piece {
	runs, containerOf := splitBy(cells, repoOf), repoOf
	if len(runs) == 1 {
		runs, containerOf = splitBy(cells, partOf), partOf
	}
	var pieces []piece
	if len(runs) == 1 {
		pieces = v.divideByItem(place, cells, minSize)
	} else if pieces = divideByContainer(place, runs, containerOf, minSize); !isWholeMap && !mostAreFrames(pieces, minSize) {
		// Inside a frame, categories tell more than a heap of small parts would.
		pieces = v.divideByCategory(place, cells, minSize)
	}
	if isWholeMap && len(pieces) == 1 && len(cells) > 1 {
		return divideIntoRanges(place, runs, containerOf)
	}
	return pieces
}

// mostAreFrames reports whether at least half of the area goes to repositories or parts that are large enough to show their items.
func mostAreFrames(pieces []piece, minSize float64) bool {
	balance := 0
	for _, p := range pieces {
		if size := sizeOf(p.cells); p.Part != nil && float64(size) >= minSize*minFrameArea/minArea {
			balance += size
		} else {
			balance -= size
		}
	}
	return balance >= 0
}

func divideByContainer(place Place, runs [][]*cell, containerOf func(*cell) *container, minSize float64) (pieces []piece) {
	for i, run := range runs {
		if float64(sizeOf(run)) < minSize && i+1 < len(runs) {
			rest := slices.Concat(runs[i:]...)
			fold := Tile{Folded: len(runs) - i, FoldsRepos: containerOf(run[0]) == run[0].repo, More: i > 0}
			return append(pieces, newPiece(fold, place.narrowedTo(rest), rest))
		}
		own := containerOf(run[0])
		inner := own.place()
		inner.Only = place.Only
		pieces = append(pieces, newPiece(Tile{Group: Group{Part: &own.Part}}, inner, run))
	}
	return pieces
}

// divideByItem gives a tile to each item of one part that is large enough, and folds the others.
func (v *view) divideByItem(place Place, cells []*cell, minSize float64) (pieces []piece) {
	large := slices.IndexFunc(cells, func(c *cell) bool { return float64(c.size) < minSize })
	if large < 0 {
		large = len(cells)
	}
	for _, c := range slices.SortedStableFunc(slices.Values(cells[:large]), func(a, b *cell) int {
		return cmp.Or(b.size-a.size, a.category-b.category)
	}) {
		pieces = append(pieces, itemPiece(c))
	}
	if large == 0 {
		return v.divideByCategory(place, cells, minSize)
	} else if rest := cells[large:]; len(rest) > 0 {
		for _, p := range v.divideByCategory(place.narrowedTo(rest), rest, minSize) {
			p.More = true
			pieces = append(pieces, p)
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return sizeOf(b.cells) - sizeOf(a.cells) })
	return pieces
}

// divideByCategory folds the items of each category into one tile. The categories that are too small share a last tile, and so do the
// hits of a search, which must not vanish among the other items.
func (v *view) divideByCategory(place Place, cells []*cell, minSize float64) (pieces []piece) {
	byCategory := make([][]*cell, len(v.categories))
	for _, c := range cells {
		byCategory[c.category] = append(byCategory[c.category], c)
	}
	slices.SortStableFunc(byCategory, func(a, b []*cell) int { return sizeOf(b) - sizeOf(a) })
	small := piece{Tile: Tile{Group: Group{Place: place}}}
	small.Only = nil
	for _, same := range byCategory {
		if len(same) == 0 {
			break
		}
		place.Only = []string{v.categories[same[0].category].Key}
		if float64(sizeOf(same)) >= minSize || place.Only[0] == unmatched.Key {
			pieces = append(pieces, newPiece(Tile{}, place, same))
		} else {
			small.Only, small.cells = append(small.Only, place.Only[0]), append(small.cells, same...)
		}
	}
	if len(small.cells) > 0 {
		small.More = len(pieces) > 0 && len(small.Only) > 1 && !small.cells[0].hit
		pieces = append(pieces, newPiece(small.Tile, small.Place, small.cells))
	}
	return pieces
}

// divideIntoRanges cuts a place into ranges of its repositories, parts or items, so that a click always leads further in.
func divideIntoRanges(place Place, runs [][]*cell, containerOf func(*cell) *container) (pieces []piece) {
	ofItems := len(runs) == 1
	if ofItems {
		runs = slices.Collect(slices.Chunk(runs[0], 1))
	}
	for chunk := range slices.Chunk(runs, (len(runs)+rangeTiles-1)/rangeTiles) {
		cells := slices.Concat(chunk...)
		tile := Tile{First: cells[0].item.Name}
		if own := containerOf(cells[0]); !ofItems {
			tile = Tile{First: own.Name, Folded: len(chunk), FoldsRepos: own == cells[0].repo}
		}
		pieces = append(pieces, newPiece(tile, place.narrowedTo(cells), cells))
	}
	return pieces
}

// newPiece makes a piece that leads to a place. A fold of a single item becomes that item's tile.
func newPiece(tile Tile, place Place, cells []*cell) piece {
	if len(cells) == 1 && tile.Part == nil {
		return itemPiece(cells[0])
	}
	tile.Place = place
	return piece{tile, cells}
}

func itemPiece(c *cell) piece {
	return piece{Tile{Item: c.item, Severity: c.severity}, []*cell{c}}
}

// narrowedTo returns the range of a place that reaches from the first of some cells to the last.
func (p Place) narrowedTo(cells []*cell) Place {
	p.From, p.To = p.rank(cells[0].entry), p.rank(cells[len(cells)-1].entry)+1
	return p
}
