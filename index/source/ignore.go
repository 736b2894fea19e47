package source

import (
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// matchesIgnoreFiles reads the .gitignore files on the way to a path. It serves where git cannot
// be asked: outside a checkout, and for a missing path in a commit.
func (t *Tree) matchesIgnoreFiles(name string, isDir bool) bool {
	var patterns []gitignore.Pattern
	parts, dir := strings.Split(name, "/"), "."
	// Below a link or a missing folder there is no ignore file to read.
	isReal := true
	for depth, part := range parts {
		if isReal {
			patterns = append(patterns, t.gitignorePatternsOfFolder(dir)...)
			entry, _ := t.Lookup(dir, part)
			isReal, dir = entry.Type.IsDir(), Join(dir, part)
		}
		if gitignore.NewMatcher(patterns).Match(parts[:depth+1], isDir || depth+1 < len(parts)) {
			return true
		}
	}
	return false
}

// gitignorePatternsOfFolder returns the patterns of a real folder's .gitignore, parsed once.
func (t *Tree) gitignorePatternsOfFolder(dir string) []gitignore.Pattern {
	if _, found := t.Lookup(dir, ".gitignore"); !found {
		return nil
	}
	known, ok := t.ignores.Load(dir)
	if !ok {
		var parts []string
		if dir != "." {
			parts = strings.Split(dir, "/")
		}
		known, _ = t.ignores.LoadOrStore(dir, t.readIgnorePatterns(Join(dir, ".gitignore"), parts))
	}
	patterns, _ := known.([]gitignore.Pattern)
	return patterns
}

func (t *Tree) readIgnorePatterns(file string, domain []string) []gitignore.Pattern {
	return Remember(t, file, struct{}{}, func() []gitignore.Pattern {
		data, _ := t.Read(file)
		text, _ := Text(data)
		return parsePatterns(text, domain)
	})
}

func parsePatterns(text string, domain []string) []gitignore.Pattern {
	var patterns []gitignore.Pattern
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#"):
		case strings.Contains(strings.TrimRight(line, "/ "), "/"):
			patterns = append(patterns, parsePattern(line, domain))
		default:
			patterns = append(patterns, baseNamePattern{parsePattern(line, nil), requiredSubstring(line)})
		}
	}
	return patterns
}

func parsePattern(line string, domain []string) gitignore.Pattern {
	// The library lets "a/**" match the folder a itself, which would hide what a
	// later "!a/keep" brings back.
	if strings.HasSuffix(line, "/**") {
		line += "/*"
	}
	return gitignore.ParsePattern(line, domain)
}

// baseNamePattern is a gitignore pattern without a slash. As in git, it is matched only against the last part of a path,
// whereas the gitignore library would also try every parent folder.
type baseNamePattern struct {
	gitignore.Pattern
	literal string
}

func (p baseNamePattern) Match(parts []string, isDir bool) gitignore.MatchResult {
	if !strings.Contains(parts[len(parts)-1], p.literal) {
		return gitignore.NoMatch
	}
	return p.Pattern.Match(parts[len(parts)-1:], isDir)
}

// requiredSubstring returns a text that every name matched by a pattern contains. Looking for it rejects most names faster than the pattern
// does.
func requiredSubstring(pattern string) string {
	literal := strings.Trim(pattern, "!*?/ ")
	if end := strings.IndexAny(literal, `*?[\`); end >= 0 {
		return literal[:end]
	}
	return literal
}
