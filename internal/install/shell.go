package install

import (
	"path"
	"regexp"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillatlas/skillatlas/index/git"
)

// Claude Code's prompt has no quoting, and these lines are also pasted into shells. So a name or address from a repository is
// used only if it matches one of these patterns, which allow no special characters.
var (
	plainName    = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+-]*$`)
	plainAddress = regexp.MustCompile(`^[\pL\pN_.][\pL\pN_.+:/@%~-]*$`)
	commitHash   = regexp.MustCompile(`^[0-9a-f]{40}([0-9a-f]{24})?$`)
)

func quoteForShell(word string) (quoted string, ok bool) {
	quoted, err := syntax.Quote(word, syntax.LangPOSIX)
	return quoted, err == nil && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsPrint(r) })
}

func withDotSlashPrefix(dir string) string {
	if dir == "." {
		return "./"
	}
	return "./" + dir
}

func hasShellSafeURL(up git.Upstream) bool { return plainAddress.MatchString(up.URL) }

func whyURLIsUnusable(up git.Upstream) string {
	if up.URL == "" {
		return "The repository has no remote that others can reach."
	}
	return "The repository's address is not safe to paste."
}

// cloneableRef returns the source's branch or tag. It returns "" for a commit, which neither a marketplace nor git clone accepts.
func cloneableRef(up git.Upstream) string {
	if commitHash.MatchString(up.Ref) || !plainAddress.MatchString(up.Ref) {
		return ""
	}
	return up.Ref
}

// gitCloneCommand returns the git command that clones a repository, and the name of the folder that the command creates. Both are empty if
// no safe command can be given.
func gitCloneCommand(up git.Upstream) (line, folder string) {
	if !hasShellSafeURL(up) {
		return "", ""
	}
	line, address := "git clone ", strings.TrimRight(up.URL, "/")
	if up.GitHub != "" {
		address = "https://github.com/" + up.GitHub + ".git"
	}
	if ref := cloneableRef(up); ref != "" {
		line += "--branch " + ref + " "
	}
	return line + address, strings.TrimSuffix(path.Base(strings.ReplaceAll(address, ":", "/")), ".git")
}
