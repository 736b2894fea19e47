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

func shellWord(word string) (quoted string, ok bool) {
	quoted, err := syntax.Quote(word, syntax.LangPOSIX)
	return quoted, err == nil && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsPrint(r) })
}

func relative(dir string) string {
	if dir == "." {
		return "./"
	}
	return "./" + dir
}

func hasAddress(up git.Upstream) bool { return plainAddress.MatchString(up.URL) }

func whyNoAddress(up git.Upstream) string {
	if up.URL == "" {
		return "The repository has no remote that others can reach."
	}
	return "The repository's address is not safe to paste."
}

// branch returns the source's branch or tag. It returns "" for a commit, which neither a marketplace nor git clone accepts.
func branch(up git.Upstream) string {
	if commitHash.MatchString(up.Ref) || !plainAddress.MatchString(up.Ref) {
		return ""
	}
	return up.Ref
}

// cloneLine returns the command that copies a repository, and the folder that it makes; or nothing.
func cloneLine(up git.Upstream) (line, folder string) {
	if !hasAddress(up) {
		return "", ""
	}
	line, address := "git clone ", strings.TrimRight(up.URL, "/")
	if up.GitHub != "" {
		address = "https://github.com/" + up.GitHub + ".git"
	}
	if ref := branch(up); ref != "" {
		line += "--branch " + ref + " "
	}
	return line + address, strings.TrimSuffix(path.Base(strings.ReplaceAll(address, ":", "/")), ".git")
}
