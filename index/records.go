package index

import "github.com/skillatlas/skillatlas/index/usage"

// setRecords gives a new snapshot the user's records of use, which may be nil.
func (s *Snapshot) setRecords(records *usage.Records) { s.records = records }

// Records returns what was offered.
func (s *Snapshot) Records() *usage.Records { return s.records }
