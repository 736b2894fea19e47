package search

import "github.com/skillatlas/skillatlas/index/tuning"

// The values that were fitted to labels. tuning/search.txt says what each does.
var (
	k1              = tuning.Get("search.k1")
	nameBoost       = tuning.Get("search.name")
	triggerBoost    = tuning.Get("search.description")
	listingB        = tuning.Get("search.listingLength")
	bodyB           = tuning.Get("search.bodyLength")
	bigramWeight    = tuning.Get("search.neighbours")
	synonymWeight   = tuning.Get("search.synonym")
	fillerWeight    = tuning.Get("search.filler")
	pairWeight      = tuning.Get("search.pair")
	characterWeight = tuning.Get("search.character")

	missingCost       = tuning.Get("strong.missing")
	undescribedCost   = tuning.Get("strong.undescribed")
	strongEvidence    = tuning.Get("strong.threshold")
	plausibleEvidence = tuning.Get("plausible.threshold")

	meaningWeight        = tuning.Get("fusion.weight")
	heldTrust            = tuning.Get("fusion.held")
	wholeBonus           = tuning.Get("fusion.whole")
	liftEvidence         = tuning.Get("nearness.weight")
	neutralLift          = tuning.Get("nearness.neutral")
	sureLift             = tuning.Get("nearness.sure")
	plausibleWithMeaning = tuning.Get("doubt.threshold")
)
