// Package check decides which findings to report and whether they fail a build. It reads and writes baselines of known
// findings, and writes its report as GitHub annotations or SARIF.
package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/health"
)

// Options says what fails a check, and what it leaves out.
type Options struct {
	// FailOn is the lowest severity at which a finding makes the check fail.
	FailOn         model.Severity
	FailOnConflict bool
	// Quiet leaves findings of severity "note" out of the report, unless they make the check fail.
	Quiet bool
	// Unfold lists every finding. By default, findings with the same cause are shown as one, and so are possible conflicts.
	Unfold   bool
	Baseline []BaselineEntry
	// WorkingDir is the folder that the report's file names are relative to.
	WorkingDir string
	// Subfolder, if set, limits the report to that folder and the configuration of its parents.
	Subfolder string
}

func unsilencedFindings(findings, notes []model.Finding) []model.Finding {
	return slices.DeleteFunc(slices.Concat(findings, notes), func(f model.Finding) bool { return f.Silenced != "" })
}

// Baseline returns an entry for everything that a check would report.
func Baseline(snapshot *index.Snapshot) []BaselineEntry {
	notes, _ := conflictsAsFindings(snapshot)
	return Entries(snapshot, unsilencedFindings(snapshot.Findings, notes))
}

// Run collects the findings of a snapshot into a report, and decides whether the check fails.
func Run(snapshot *index.Snapshot, options Options) Report {
	result := Report{Schema: 1, Findings: []LocatedFinding{}, Conflicts: []LocatedFinding{}}
	result.Coverage, result.Unread = coverageOf(snapshot, options.Subfolder)
	result.Silenced = health.Findings(snapshot, health.FindingsQuery{}).Silenced
	result.foldPossible = !options.Unfold && !options.FailOnConflict
	notes, overlaps := conflictsAsFindings(snapshot)
	findings := unsilencedFindings(snapshot.Findings, notes)
	isKnown := make([]bool, len(findings))
	if len(options.Baseline) > 0 {
		isKnown, result.Fixed = applyBaseline(snapshot, findings, options)
	}
	if !options.Unfold {
		findings, isKnown = mergeNewFindingsByCause(findings, isKnown)
	}
	for i, finding := range findings {
		list, fails := &result.Findings, finding.Severity.AtLeast(options.FailOn)
		if finding.Rule == ConflictRule {
			list, fails = &result.Conflicts, options.FailOnConflict
		}
		switch {
		case !fileAffectsSubfolder(options.Subfolder, finding.Path):
		case isKnown[i]:
			result.Known++
		case fails || !options.Quiet || finding.Severity != model.Note:
			located := LocatedFinding{Finding: finding, File: PathFrom(options.WorkingDir, snapshot, finding)}
			if note := i - (len(findings) - len(notes)); note >= 0 {
				describeConflict(&located, snapshot, overlaps[note])
			}
			*list = append(*list, located)
			result.Failed = result.Failed || fails
		}
	}
	return result
}

// applyBaseline tells which findings the baseline knows, and counts the entries that are fixed. A silenced finding does not
// count as fixed. Silenced findings are left out of the first match, so that they cannot use up the entry of another finding.
func applyBaseline(snapshot *index.Snapshot, findings []model.Finding, options Options) (isKnown []bool, fixed int) {
	silenced := slices.DeleteFunc(slices.Clone(snapshot.Findings), func(f model.Finding) bool { return f.Silenced == "" })
	all := slices.Concat(findings, silenced)
	known, current := prefixEntriesWithSubfolder(options.Baseline, options.Subfolder, all), Entries(snapshot, all)
	isKnown, _ = MatchBaseline(known, current[:len(findings)])
	_, fixed = MatchBaseline(known, current)
	return isKnown, fixed
}

// mergeNewFindingsByCause shows new findings with the same cause as one. It runs after the baseline is matched, so that a new finding is
// never hidden behind a known one. Conflicts have no cause, and stay last.
func mergeNewFindingsByCause(findings []model.Finding, isKnown []bool) ([]model.Finding, []bool) {
	findings, known := slices.Clone(findings), map[[2]string]bool{}
	for i, f := range findings {
		if isKnown[i] {
			findings[i].Cause, known[[2]string{f.Repo, f.Key}] = "", true
		}
	}
	findings, _ = model.FoldFindings(findings)
	isKnown = make([]bool, len(findings))
	for i, f := range findings {
		isKnown[i] = known[[2]string{f.Repo, f.Key}]
	}
	return findings, isKnown
}

// Entries converts findings to baseline entries.
func Entries(snapshot *index.Snapshot, findings []model.Finding) []BaselineEntry {
	entries := make([]BaselineEntry, len(findings))
	for i, finding := range findings {
		// The text is empty if the finding's file defines no item. Such a finding is matched to the baseline by its message instead.
		text, _ := snapshot.ReadFile(finding.Item, finding.Path)
		line := ""
		if lines := strings.SplitN(text, "\n", finding.Line+1); len(lines) >= finding.Line {
			line = lines[finding.Line-1]
		}
		entries[i] = NewBaselineEntry(finding, line, len(snapshot.Repos) > 1)
	}
	return entries
}

// PathFrom returns the path of a finding's file relative to dir, so that an editor or a CI system can open the file.
func PathFrom(dir string, snapshot *index.Snapshot, finding model.Finding) string {
	repo := snapshot.Repos[slices.IndexFunc(snapshot.Repos, func(r model.Repo) bool { return r.Name == finding.Repo })]
	if repo.Dir == "" {
		return repo.Name + "/" + finding.Path
	}
	file := filepath.Join(repo.Dir, filepath.FromSlash(finding.Path))
	if relative, err := filepath.Rel(dir, file); err == nil && !strings.HasPrefix(filepath.ToSlash(relative), "../../") {
		file = relative
	}
	return filepath.ToSlash(file)
}
