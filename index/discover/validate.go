package discover

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// validateAgainstSchema reports each place where a manifest or marketplace entry differs from the expected schema, and returns the
// first definite error, or "". Each finding's subject starts with prefix, and each message starts with outcome.
func (s *extensionScanner) validateAgainstSchema(from pluginDeclaration, shape *vocab.Shape, prefix, outcome string) (first string) {
	for _, m := range parse.Mismatches(from.node, shape, "") {
		subject := strings.TrimSpace(prefix + " " + m.Key)
		if m.Path != "" {
			subject = strings.TrimSuffix(m.Key, "[]") + ": " + m.Path
		}
		if m.MayBeNew {
			s.Faults.AddAbout(fault.DoubtfulManifest, subject, from.file.real, m.Line, "%s, unless this is new: %s.", outcome, m)
			continue
		}
		s.Faults.AddAbout(fault.InvalidManifest, subject, from.file.real, m.Line, "%s: %s.", outcome, m)
		first = cmp.Or(first, m.String())
	}
	return first
}

// validateSettings reports each value that makes Claude Code reject a settings file, and makes the first the file's error.
func (s *extensionScanner) validateSettings(file *parse.JSONFile) {
	for _, m := range append(parse.CertainMismatches(file.Root, vocab.SettingsFile), misplacedGuards(file.Root)...) {
		s.Faults.AddAbout(fault.InvalidSettings, m.Key, file.Path, m.Line,
			"Claude Code rejects the whole file, with its hooks, permission rules and plugins: %s.", m)
		file.Err = cmp.Or(file.Err, &parse.SyntaxError{Line: m.Line, Cause: m.String()})
	}
}

// misplacedGuards finds the hooks of a guard event that stand outside "hooks", or one level too deep in it. Hooks in a list
// have no event, so they may be guards too.
func misplacedGuards(settings *parse.Node) (all []parse.Mismatch) {
	hooks := settings.Get("hooks")
	if hooks.Is(parse.List) && slices.ContainsFunc(hooks.Items(), func(entry *parse.Node) bool { return len(entry.Pairs()) > 0 }) {
		all = append(all, parse.Mismatch{Key: "hooks", Line: hooks.Line, Problem: "must be an object that maps events to lists"})
	}
	for _, holder := range []*parse.Node{settings, settings.Get("permissions"), hooks.Get("hooks")} {
		for _, pair := range holder.Pairs() {
			if vocab.GuardEvents.Has(pair.Key) && len(pair.Items()) > 0 {
				all = append(all, parse.Mismatch{Key: pair.Key, Line: pair.Line, Problem: `must stand directly inside the top "hooks" key`})
			}
		}
	}
	return all
}
