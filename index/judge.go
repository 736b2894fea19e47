package index

import (
	"github.com/skillatlas/skillatlas/index/internal/ask/shortlist"
	"github.com/skillatlas/skillatlas/index/internal/redact"
	"github.com/skillatlas/skillatlas/index/internal/verdicts"
	"github.com/skillatlas/skillatlas/index/model"
)

// VerdictsFile is read unasked at the top of a repository, and speaks for that repository's own pairs.
const VerdictsFile = verdicts.File

// Shortlist lists the pairs of one of this Live's snapshots that await a judge, the likeliest first.
// It has at most two for each item.
func (l *Live) Shortlist(s *Snapshot) ([]model.Inquiry, error) {
	return shortlist.Pending(s.core(), l.core.Finder().Meaning)
}

// RecordVerdicts adds answers to a file, which it creates if need be. Several programs may do so at once.
func RecordVerdicts(file string, answers []model.Answer) error { return verdicts.Record(file, answers) }

// Mask stands in for a value that is hidden.
const Mask = redact.Mask

// MaskOutput masks the secrets in what a program printed.
func MaskOutput(text string) string { return redact.Text(text, redact.Command) }
