package search

import "github.com/skillatlas/skillatlas/index/internal/tuning"

// The values that were fitted to labels. tuning/search.txt says what each does.
var (
	k1                    = tuning.Get("search.k1")
	nameBoost             = tuning.Get("search.name")
	triggerBoost          = tuning.Get("search.description")
	listingB              = tuning.Get("search.listingLength")
	bodyB                 = tuning.Get("search.bodyLength")
	bigramWeight          = tuning.Get("search.neighbours")
	synonymWeight         = tuning.Get("search.synonym")
	fillerWeight          = tuning.Get("search.filler")
	pairWeight            = tuning.Get("search.pair")
	characterWeight       = tuning.Get("search.character")
)
