package rivals

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// VerdictFaults lists the mistakes that keep stored verdicts from applying, in the given repositories. "" stands for all of them.
func VerdictFaults(s *index.Snapshot, repos ...string) (faults []model.Finding) {
	for _, finding := range s.Findings {
		if finding.Path == verdicts.File || finding.Rule == fault.Misnamed && strings.Contains(finding.Message, verdicts.File) {
			if slices.Contains(repos, "") || slices.Contains(repos, finding.Repo) {
				faults = append(faults, finding)
			}
		}
	}
	return faults
}

// outdatedVerdict returns the last stored verdict on two items with these names, if none applies to the two as they read now.
func outdatedVerdict(s *index.Snapshot, a, b *model.Item) *model.Judged {
	if !a.Choosable() || !b.Choosable() || s.Judged(a, b) != nil {
		return nil
	}
	repo := a.Repo
	if repo != b.Repo {
		repo = ""
	}
	names := model.PairKey(vocab.BareName(a.Name), vocab.BareName(b.Name))
	for _, entry := range slices.Backward(s.VerdictsFor(repo)) {
		if entry.Pair != "" && model.PairKey(vocab.BareName(entry.A.Name), vocab.BareName(entry.B.Name)) == names {
			return &model.Judged{Verdict: entry.Verdict, Reason: entry.Reason, By: entry.By}
		}
	}
	return nil
}
