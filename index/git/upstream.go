package git

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// upstream is the remote as others may be told of it. A folder of this machine is of no use to them.
func (r Remote) upstream(prefix string) model.Upstream {
	scheme, scp := withScheme.FindStringSubmatch(r.address), scpLike.FindStringSubmatch(r.URL())
	if scheme != nil && scheme[1] == "file" || scheme == nil && (scp == nil || len(scp[2]) == 1) { // one letter is a drive
		return model.Upstream{}
	}
	up := model.Upstream{URL: r.URL(), Ref: r.Ref, Folder: strings.TrimSuffix(prefix, "/")}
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
