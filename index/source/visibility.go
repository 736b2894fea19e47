package source

import (
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
)

// Visibility decides which files of a folder a reading sees. Its zero value shows the user the files on disk.
type Visibility struct {
	Audience model.Audience
	// Files, if set, replaces the files on disk with those of the base or head of a change.
	Files *git.Files
	// AllShared says that git need not be asked, as in a fresh clone.
	AllShared bool
	// Omit holds more files to leave out, by their absolute paths.
	Omit map[string]bool
	// Git, if set, lets several readings share git's answers. The files must not change between them.
	Git *GitAnswers
}

// Excludes are the patterns of one .skillatlas.yaml, in gitignore syntax.
type Excludes struct {
	// Prefix is the path from the folder of that .skillatlas.yaml down to the tree's folder, with a slash at its end. It is "" for the
	// tree's own file.
	Prefix string
	// Within is the folder of a submodule, if the file is that one's.
	Within   string
	Patterns []string
}

type exclusion struct {
	prefix  string
	matcher gitignore.Matcher
}

// Exclude keeps the paths that match out of the reading. No list can bring back what another excludes.
func (t *Tree) Exclude(lists ...Excludes) {
	for _, list := range lists {
		if len(list.Patterns) > 0 {
			t.excludes = append(t.excludes, list.parse())
		}
	}
}

func (e Excludes) parse() exclusion {
	var parsed []gitignore.Pattern
	within := strings.FieldsFunc(e.Within, func(r rune) bool { return r == '/' })
	for _, pattern := range e.Patterns {
		parsed = append(parsed, parsePattern(pattern, within))
	}
	return exclusion{e.Prefix, gitignore.NewMatcher(parsed)}
}

// CoversAll reports whether the patterns of a folder above exclude the tree's own folder.
func (e Excludes) CoversAll() bool {
	return e.Prefix != "" && e.parse().matcher.Match(strings.Split(strings.TrimSuffix(e.Prefix, "/"), "/"), true)
}

// Excluded reports whether the audience may not see a path, though it may exist.
func (t *Tree) Excluded(name string, isDir bool) bool {
	return private(name) || t.Withheld(name, isDir)
}

// Withheld reports whether the audience may not even see a path's name.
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
	return slices.ContainsFunc(t.excludes, func(e exclusion) bool { return e.matcher.Match(strings.Split(e.prefix+name, "/"), isDir) })
}

// Unshared reports whether git keeps a path from the audience, whatever the excludes say.
func (t *Tree) Unshared(name string, isDir bool) bool {
	audience := t.visibility.Audience
	return audience != model.ForUser && t.keptFromGit(name, isDir, audience == model.ForPublic)
}

// Unpublished reports whether a path is on this machine but not part of what is published, as an untracked file is. A catalogue does
// not even count such a path, so that one commit gives the same catalogue on every machine.
func (t *Tree) Unpublished(name string, isDir bool) bool {
	return len(t.visibility.Omit) > 0 && t.visibility.Omit[t.native(name)] || t.TracksOnly() && t.keptFromGit(name, isDir, true)
}

// MayBeBuilt reports whether a missing path may exist on another machine: it is vendored, lies in a submodule that was not fetched, or
// is ignored by git while namedIn, the file that mentions it, is not.
func (t *Tree) MayBeBuilt(name, namedIn string) bool {
	if slices.ContainsFunc(strings.Split(name, "/"), Vendored) || t.Unfetched(name) {
		return true
	}
	if t.allShared() {
		return t.matchesIgnoreFiles(name, false) && t.Missing(name)
	}
	return t.ignored(name, false) && !t.ignored(namedIn, false)
}

func (t *Tree) allShared() bool { return t.visibility.AllShared || t.visibility.Files != nil }
