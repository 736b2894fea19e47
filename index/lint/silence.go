package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/typo"
)

// StaleDismissal is the id of the rule for a dismissal that matches no overlap. Package index reports this rule, because overlaps are known
// only after all repositories are read.
const StaleDismissal = "stale-dismissal"

const staleSilence = "stale-silence"

// conflictAdvice is the id under which the check command prints an overlap. It is not a rule, so it cannot be silenced.
const conflictAdvice = "description-conflict"

var (
	silencesHash = file(config.File,
		"version: 1\nsilence:\n  - rule: cut-by-hash\n    path: .claude/skills/notes\n    reason: The rest is a comment.")
	dismissesTwo = file(config.File,
		"version: 1\ndismiss:\n  - a: "+notesSkill+"\n    b: .claude/commands/changes.md\n    reason: Either will do.")
)

var configRules = []rule{{
	id: fault.InvalidConfig, severity: model.Error, title: ".skillatlas.yaml or the verdicts file has a mistake",
	explanation: "An entry with an unknown key or rule, or without its reason, does not apply. A syntax error or an unknown ´version´ " +
		"loses the whole file. Correct the line.",
	failing: file(config.File, "version: 1\nexcludes:\n  - vendor/"),
	passing: file(config.File, "version: 1\nexclude:\n  - vendor/"),
}, {
	id: staleSilence, severity: model.Warning, title: "A silence entry matches no finding",
	explanation: "The finding was mended or its file has moved, and the entry would hide the next one. Delete the entry, or correct its " +
		"´path´ or ´message´.",
	failing: silencesHash + skill(describes),
	passing: silencesHash + skill(describes+" #draft"),
}, {
	id: StaleDismissal, severity: model.Warning, title: "A dismiss entry matches no overlap",
	explanation: "The two items no longer overlap, or one of them has moved. Delete the entry, or correct its paths.",
	failing:     dismissesTwo + skill(describes),
	passing: dismissesTwo + skill(describes) +
		definition(".claude/commands/changes.md", "description: Write the release notes.", "Read the log."),
}}

// applySilenceEntries marks the findings that the given entries of .skillatlas.yaml silence. It returns the mistakes that it finds in the
// entries themselves.
func applySilenceEntries(entries []config.Silence, findings []model.Finding) (faults fault.List) {
	used := config.ApplySilences(entries, findings)
	for i, entry := range entries {
		add := func(rule, format string, args ...any) {
			subject := strings.Join(strings.Fields(entry.Rule+" "+entry.Path+" "+entry.Subject+" "+entry.Message), " ")
			faults.AddAbout(rule, subject, config.File, entry.Line, format, args...)
		}
		switch {
		case entry.Rule == conflictAdvice:
			add(fault.InvalidConfig, "A conflict cannot be silenced. List its two paths under `dismiss` instead.")
		case ruleByID[entry.Rule].id == "":
			meant := typo.Closest(entry.Rule, slices.Sorted(maps.Keys(ruleByID)))
			add(fault.InvalidConfig, "No rule is named %q, so this entry silences nothing.%s", entry.Rule, didYouMean(meant))
		case !used[i] && entry.Rule != StaleDismissal:
			add(staleSilence, "This entry matches no %s finding. Delete it, or correct its path or message.", entry.Rule)
		}
	}
	return faults
}
