package ask

import (
	"github.com/skillatlas/skillatlas/index/internal/meaning"
	"github.com/skillatlas/skillatlas/index/internal/search"
)

// Finder is what a Live adds to a snapshot for finding items.
type Finder struct {
	// Words is nil until the index is built.
	Words *search.Index
	// Meaning is nil without a model, and until every description has its vector.
	Meaning *meaning.Space
}
