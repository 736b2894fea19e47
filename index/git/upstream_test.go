package git

import "testing"

func TestUpstreamHasNoCredentialsAndNoLocalPath(t *testing.T) {
	for address, want := range map[string]Upstream{
		"":                                      {},
		"/srv/git/kit.git":                      {},
		"../kit":                                {},
		"C:/git/kit":                            {},
		"file:///srv/kit":                       {},
		"https://me:hunter2@github.com/a/b.git": {URL: "https://github.com/a/b.git", GitHub: "a/b"},
		"git@github.com-work:a/b.git":           {URL: "git@github.com-work:a/b.git", GitHub: "a/b"},
		"https://github.example.com/a/b?key=x":  {URL: "https://github.example.com/a/b"},
		"ssh://git@example.com:2222/a/b/c.git":  {URL: "ssh://git@example.com:2222/a/b/c.git"},
		"ssh://me:hunter2@example.com/a.git":    {URL: "ssh://example.com/a.git"},
	} {
		if got := (Remote{address: address}).shareableUpstream(""); got != want {
			t.Errorf("%q gives %+v, want %+v", address, got, want)
		}
	}
}
