package source

import (
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// MayBeBuilt reports whether a missing path is one that git would not hold
// anyway, although it holds the file that names the path, or has not fetched.
func (t *Tree) MayBeBuilt(name, namedIn string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), Vendored) || t.gitIgnores(name) && !t.gitIgnores(namedIn) || t.Unfetched(name)
}

// KeptFromGit reports whether a .gitignore, or the checkout's own list, names a path.
func (t *Tree) KeptFromGit(name string, isDir bool) bool {
	return t.ignoredBy(slices.Clip(t.patternsIn(".git/info/exclude", nil)), name, isDir)
}

func (t *Tree) gitIgnores(name string) bool { return t.ignoredBy(nil, name, false) }

// ignoredBy adds the .gitignore files on the way to some patterns.
func (t *Tree) ignoredBy(patterns []gitignore.Pattern, name string, isDir bool) bool {
	parts, dir := strings.Split(name, "/"), "."
	// Below a link or a missing folder there is no ignore file to read.
	isReal := true
	for depth, part := range parts {
		if isReal {
			patterns = append(patterns, t.ignoreFile(dir, parts[:depth])...)
			entry, _ := t.Lookup(dir, part)
			isReal, dir = entry.Type.IsDir(), Join(dir, part)
		}
		if gitignore.NewMatcher(patterns).Match(parts[:depth+1], isDir || depth+1 < len(parts)) {
			return true
		}
	}
	return false
}

// ignoreFile returns the patterns of a real folder's .gitignore, parsed once.
func (t *Tree) ignoreFile(dir string, parts []string) []gitignore.Pattern {
	if _, found := t.Lookup(dir, ".gitignore"); !found {
		return nil
	}
	known, ok := t.ignores.Load(dir)
	if !ok {
		known, _ = t.ignores.LoadOrStore(dir, t.patternsIn(Join(dir, ".gitignore"), parts))
	}
	patterns, _ := known.([]gitignore.Pattern)
	return patterns
}

func (t *Tree) patternsIn(file string, domain []string) []gitignore.Pattern {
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
			patterns = append(patterns, namePattern{parsePattern(line, nil), literalOf(line)})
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

// namePattern is a pattern without a slash. As in git, it meets only a path's
// last part; the library would try it again on every folder above.
type namePattern struct {
	gitignore.Pattern
	literal string
}

func (p namePattern) Match(parts []string, isDir bool) gitignore.MatchResult {
	if !strings.Contains(parts[len(parts)-1], p.literal) {
		return gitignore.NoMatch
	}
	return p.Pattern.Match(parts[len(parts)-1:], isDir)
}

// literalOf returns text that every name matched by a pattern holds, which
// turns most names away faster than the pattern does.
func literalOf(pattern string) string {
	literal := strings.Trim(pattern, "!*?/ ")
	if end := strings.IndexAny(literal, `*?[\`); end >= 0 {
		return literal[:end]
	}
	return literal
}
