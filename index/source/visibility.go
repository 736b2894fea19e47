package source

import (
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
)

// Visibility decides which files of a folder a scan may see. The zero value shows the files on disk, as suits the local user.
type Visibility struct {
	Audience model.Audience
	// Files, if set, replaces the files on disk with those of the base or head of a change.
	Files *git.Files
	// Overlay, if set, holds changes that are not written yet.
	Overlay *Overlay
	// AllShared is true if no file is private, as in a fresh clone, so that git need not be asked which files it tracks.
	AllShared bool
	// Omit holds more files to leave out, by their absolute paths.
	Omit map[string]bool
	// Git, if set, caches which files git tracks and ignores, for several scans to share. The files must not change between those scans.
	Git *GitAnswers
}

// Excludes are the patterns of one .skillatlas.yaml, in gitignore syntax.
type Excludes struct {
	// Prefix is the path from the folder of that .skillatlas.yaml down to the tree's folder, with a slash at its end. It is "" for the
	// tree's own file.
	Prefix string
	// Within is the folder of the git submodule that the .skillatlas.yaml belongs to, or "" if the file is not in a submodule.
	Within   string
	Patterns []string
}

type parsedExcludes struct {
	prefix  string
	matcher gitignore.Matcher
}

// Exclude hides the paths that match the given patterns from the scan. A negated pattern in one list cannot bring back
// a path that another list excludes.
func (t *Tree) Exclude(lists ...Excludes) {
	for _, list := range lists {
		if len(list.Patterns) > 0 {
			t.excludes = append(t.excludes, list.parsePatterns())
		}
	}
}

func (e Excludes) parsePatterns() parsedExcludes {
	var parsed []gitignore.Pattern
	within := strings.FieldsFunc(e.Within, func(r rune) bool { return r == '/' })
	for _, pattern := range e.Patterns {
		parsed = append(parsed, parsePattern(pattern, within))
	}
	return parsedExcludes{e.Prefix, gitignore.NewMatcher(parsed)}
}

// CoversAll reports whether the patterns of a folder above exclude the tree's own folder.
func (e Excludes) CoversAll() bool {
	return e.Prefix != "" && e.parsePatterns().matcher.Match(strings.Split(strings.TrimSuffix(e.Prefix, "/"), "/"), true)
}

// Excluded reports whether a path is hidden from the people who will see the result, whether or not the path exists.
func (t *Tree) Excluded(name string, isDir bool) bool {
	return isPrivatePath(name) || t.Withheld(name, isDir)
}

// Withheld reports whether even the name of a path must be hidden from the people who will see the result.
func (t *Tree) Withheld(name string, isDir bool) bool {
	v := t.visibility
	switch {
	case t.Unpublished(name, isDir), t.matchesExcludes(name, isDir):
		return true
	case v.Audience == model.ForUser || name == ".":
		return false
	case !isDir && model.IsPersonalFile(name):
		// A reviewer must see a personal file that the change commits, since it then loads for everyone.
		return v.Files == nil || v.Audience > model.ForTeam
	}
	return t.Unshared(name, isDir)
}

func (t *Tree) matchesExcludes(name string, isDir bool) bool {
	return slices.ContainsFunc(t.excludes, func(e parsedExcludes) bool { return e.matcher.Match(strings.Split(e.prefix+name, "/"), isDir) })
}

// Unshared reports whether a path is hidden from other people because git ignores it or does not track it. Exclude
// patterns are not considered.
func (t *Tree) Unshared(name string, isDir bool) bool {
	audience := t.visibility.Audience
	return audience != model.ForUser && t.isIgnoredOrUntracked(name, isDir, audience == model.ForPublic)
}

// Unpublished reports whether a path is on this machine but not part of what is published, as an untracked file is. A catalogue does
// not even count such a path, so that one commit gives the same catalogue on every machine.
func (t *Tree) Unpublished(name string, isDir bool) bool {
	return len(t.visibility.Omit) > 0 && t.visibility.Omit[t.absoluteOSPath(name)] ||
		t.TracksOnly() && t.isIgnoredOrUntracked(name, isDir, true)
}

// MayBeBuilt reports whether a missing path may exist on another machine: it is vendored, lies in a submodule that was not fetched, or
// is ignored by git while namedIn, the file that mentions it, is not.
func (t *Tree) MayBeBuilt(name, namedIn string) bool {
	if slices.ContainsFunc(strings.Split(name, "/"), Vendored) || t.Unfetched(name) {
		return true
	}
	if t.areAllFilesShared() {
		return t.matchesIgnoreFiles(name, false) && t.Missing(name)
	}
	return t.isGitIgnored(name, false) && !t.isGitIgnored(namedIn, false)
}

func (t *Tree) areAllFilesShared() bool { return t.visibility.AllShared || t.visibility.Files != nil }
