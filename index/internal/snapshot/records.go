package snapshot

import "github.com/skillatlas/skillatlas/index/internal/usage"

// Offer gives a new snapshot the user's records of use, which may be nil.
func (s *Snapshot) Offer(records *usage.Records) { s.records = records }

// Records returns what was offered.
func (s *Snapshot) Records() *usage.Records { return s.records }
