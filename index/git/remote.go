package git

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Remote is a repository to fetch. Its address may hold credentials, so it is
// kept private and prints without them.
type Remote struct {
	address string
	// Ref is a branch, tag or commit; empty for the default branch.
	Ref string
}

var (
	withScheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+)://(.*@)?(.*)$`)
	scpLike    = regexp.MustCompile(`^([^/\\@]+@)?([\w-]+(?:\.[\w-]+)*):([^\\]+)$`)
	validRef   = regexp.MustCompile(`^[\pL\pN_][\pL\pN_./+@-]*$`)
	// sshAlias matches the SSH host aliases that people commonly use for a second account, such as github.com-work.
	sshAlias = regexp.MustCompile(`^(github|gitlab)(\.com)?([-_][^.]*)?$`)
)

// ParseRemote parses "URL" or "URL#ref". ok is false if the argument is not a git address. The folder of a bare
// repository counts as a git address.
func ParseRemote(argument string) (remote Remote, ok bool, err error) {
	remote.address = argument
	if at := strings.LastIndexByte(argument, '#'); at > strings.LastIndex(argument, "://") && !isOffsetInCredentials(argument, at) {
		remote.address, remote.Ref = argument[:at], argument[at+1:]
	}
	scheme, scp := withScheme.FindStringSubmatch(remote.address), scpLike.FindStringSubmatch(remote.address)
	switch {
	case scheme != nil && !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, scheme[1]):
		return remote, true, fmt.Errorf("source %s: a git URL starts with https, http, ssh, git or file", remote)
	case scheme != nil:
	case isBareRepository(remote.address):
		remote.address, err = filepath.Abs(remote.address)
	case scp == nil || scp[1] == "" && !strings.Contains(scp[2], ".") || pathExists(argument):
		return Remote{}, false, nil
	}
	if remote.Ref != "" && !validRef.MatchString(remote.Ref) {
		return remote, true, fmt.Errorf("source %s: what follows # must be a branch, a tag or a commit", Remote{address: remote.address})
	}
	return remote, true, err
}

// isOffsetInCredentials reports whether the # at an offset is part of a password, and not the separator before a ref such as v@1.
func isOffsetInCredentials(argument string, at int) bool {
	_, before, hasScheme := strings.Cut(argument[:at], "://")
	return hasScheme && !strings.Contains(before, "/") && strings.Contains(argument[at:], "@")
}

func pathExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isBareRepository(dir string) bool {
	return pathExists(filepath.Join(dir, "HEAD")) && pathExists(filepath.Join(dir, "objects")) && pathExists(filepath.Join(dir, "refs"))
}

// URL is the address without credentials.
func (r Remote) URL() string {
	address, _, _ := strings.Cut(Redact(r.address), "?")
	return address
}

func (r Remote) String() string { return strings.TrimSuffix(r.URL()+"#"+r.Ref, "#") }

// Place returns the remote's host and path without ".git", such as github.com/owner/repo.
func (r Remote) Place() string {
	address := r.URL()
	if match := withScheme.FindStringSubmatch(address); match != nil {
		address = match[2] + match[3]
	} else if match := scpLike.FindStringSubmatch(address); match != nil && len(match[2]) > 1 {
		address = match[2] + "/" + strings.TrimPrefix(match[3], "/")
	}
	return strings.TrimRight(strings.TrimSuffix(strings.TrimRight(filepath.ToSlash(address), "/"), ".git"), "/")
}

// Site builds links to a repository's web pages on GitHub or GitLab, at one commit. The zero value gives no links.
type Site struct{ base, commit, prefix string }

// PlaceOf returns the host and path of a git URL, such as github.com/owner/repo, or "" if the address is not a URL.
func PlaceOf(address string) string {
	if !withScheme.MatchString(address) && !strings.Contains(address, "@") {
		return ""
	}
	address, _, _ = strings.Cut(address, "#")
	return Remote{address: address}.Place()
}

// At returns the Checkout of a clone of the remote at a commit.
func (r Remote) At(commit string) Checkout {
	return Checkout{Commit: commit, Site: r.Site(commit, ""), Place: r.Place(), Upstream: r.shareableUpstream("")}
}

// Site guesses the web pages from the host's name. prefix is the folder of the
// repository that paths start from.
func (r Remote) Site(commit, prefix string) Site {
	host, path, _ := strings.Cut(r.Place(), "/")
	scheme, _, _ := strings.Cut(r.address, "://")
	if scheme != "http" && scheme != "https" { // an ssh port is not the site's
		host, _, _ = strings.Cut(strings.TrimPrefix(host, "ssh."), ":")
		scheme, host = "https", sshAlias.ReplaceAllString(host, "$1.com")
	}
	base := (&url.URL{Scheme: scheme, Host: host, Path: "/" + path}).String()
	switch {
	case commit == "" || !strings.Contains(r.address, ":"):
	case strings.Contains(host, "github"):
		return Site{base, commit, prefix}
	case strings.Contains(host, "gitlab"):
		return Site{base + "/-", commit, prefix}
	}
	return Site{}
}

// Line returns the URL of a line of a file on GitHub or GitLab, or "".
func (s Site) Line(file string, line int) string {
	if s.base == "" {
		return ""
	}
	// Rendered Markdown has no line anchors.
	return fmt.Sprintf("%s/blob/%s%s?plain=1#L%d", s.base, s.commit, (&url.URL{Path: "/" + s.prefix + file}).EscapedPath(), line)
}

// Commit returns the URL of a commit on GitHub or GitLab, or "".
func (s Site) Commit(hash string) string {
	if s.base == "" {
		return ""
	}
	return s.base + "/commit/" + hash
}
