package index

import (
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/search"
)

// Parameters holds the fitted weights and thresholds with which a snapshot answers questions.
type Parameters struct {
	Search    search.Parameters
	Drafts    overlap.DraftParameters
	Requests  overlap.RequestParameters
	Shortlist overlap.ShortlistParameters
}

// DefaultParameters returns the values that every snapshot starts with.
func DefaultParameters() Parameters {
	return Parameters{
		Search: search.DefaultParameters(), Drafts: overlap.DefaultDraftParameters(),
		Requests: overlap.DefaultRequestParameters(), Shortlist: overlap.DefaultShortlistParameters(),
	}
}

// Parameters returns the values that the snapshot uses.
func (s *Snapshot) Parameters() Parameters { return s.parameters }

// WithParameters returns a copy of the snapshot that uses other weights and thresholds. The tuning program in cmd/fit
// tries candidate values this way.
func (s Snapshot) WithParameters(parameters Parameters) *Snapshot {
	s.parameters = parameters
	return &s
}
