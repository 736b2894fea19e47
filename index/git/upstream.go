package git

import "strings"

// Upstream is the address from which other people can fetch a repository. It is the zero value if there is no remote,
// or if the remote is a local folder.
type Upstream struct {
	// URL is the address of the remote, without credentials.
	URL string
	// GitHub is "owner/repo" for a repository on github.com.
	GitHub string
	// Ref is the branch, tag or commit that the user gave after the # of the URL.
	Ref string
	// Folder is the path of the indexed folder within the git repository, or "" if the whole repository is indexed.
	Folder string
}

// shareableUpstream returns the remote's address in a form that may be shown to other people. It is empty for a local
// folder, which they cannot reach.
func (r Remote) shareableUpstream(prefix string) Upstream {
	scheme, scp := withScheme.FindStringSubmatch(r.address), scpLike.FindStringSubmatch(r.URL())
	if scheme != nil && scheme[1] == "file" || scheme == nil && (scp == nil || len(scp[2]) == 1) { // one letter is a drive
		return Upstream{}
	}
	up := Upstream{URL: r.URL(), Ref: r.Ref, Folder: strings.TrimSuffix(prefix, "/")}
	if strings.HasPrefix(r.address, "ssh://git@") { // the account that everyone shares is no credential
		up.URL = strings.Replace(up.URL, "ssh://", "ssh://git@", 1)
	}
	host, path, _ := strings.Cut(r.Place(), "/")
	host, _, _ = strings.Cut(strings.TrimPrefix(strings.ToLower(host), "ssh."), ":")
	if !strings.HasPrefix(up.URL, "http") {
		host = sshAlias.ReplaceAllString(host, "$1.com")
	}
	if strings.TrimPrefix(host, "www.") == "github.com" && strings.Count(path, "/") == 1 {
		up.GitHub = path
	}
	return up
}
