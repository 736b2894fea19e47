package git

import (
	"strings"
	"testing"
)

func TestAddressesPrintWithoutCredentials(t *testing.T) {
	for argument, want := range map[string]string{
		"https://host.test/team/shop.git":                "https://host.test/team/shop.git",
		"https://host.test/team/shop#release/1.2":        "https://host.test/team/shop#release/1.2",
		"https://host.test/@team/shop#kit@1":             "https://host.test/@team/shop#kit@1",
		"https://sesame@host.test/shop":                  "https://host.test/shop",
		"https://bot:sesame@host.test/shop#v1":           "https://host.test/shop#v1",
		"https://bot:open/sesame@host.test/shop":         "https://host.test/shop",
		"https://bot:open#sesame@host.test/shop":         "https://host.test/shop",
		"https://bot@mail.test:sesame@host.test/shop":    "https://host.test/shop",
		"https://host.test/shop?private_token=sesame#v1": "https://host.test/shop#v1",
		"git@host.test:team/shop.git#main":               "git@host.test:team/shop.git#main",
		"bot:sesame@host.test:team/shop.git":             "host.test:team/shop.git",
	} {
		if remote, ok, err := ParseRemote(argument); !ok || err != nil || remote.String() != want {
			t.Errorf("%s: got %s, %v, %v; want %s", argument, remote, ok, err, want)
		}
	}
}

func TestWhatIsNoAddress(t *testing.T) {
	for _, folder := range []string{".", "../shop", `C:\src\shop`, "C:/src/shop", "notes#2"} {
		if _, ok, _ := ParseRemote(folder); ok {
			t.Errorf("%s is taken for an address", folder)
		}
	}
	for argument, want := range map[string]string{
		"ftp://bot:sesame@host.test/shop":           "starts with https",
		"https://bot:sesame@host.test/shop#--force": "what follows #",
		"https://host.test/shop#main:other":         "what follows #",
	} {
		_, _, err := ParseRemote(argument)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%s: got %v, want %q", argument, err, want)
		}
	}
}

func TestLinksToALine(t *testing.T) {
	const file = "/blob/c0ffee/pkg/a%20b%23.md?plain=1#L7"
	for address, want := range map[string]string{
		"https://bot:sesame@github.com/team/shop.git":   "https://github.com/team/shop" + file,
		"git@github.com:team/shop.git":                  "https://github.com/team/shop" + file,
		"git@github.com-work:team/shop.git":             "https://github.com/team/shop" + file,
		"ssh://git@ssh.github.com:443/team/shop":        "https://github.com/team/shop" + file,
		"https://gitlab.com/team/sub/shop/":             "https://gitlab.com/team/sub/shop/-" + file,
		"http://gitlab.corp.test:8080/team/shop.git":    "http://gitlab.corp.test:8080/team/shop/-" + file,
		"ssh://git@gitlab.corp.test:2222/team/shop.git": "https://gitlab.corp.test/team/shop/-" + file,
		"https://host.test/github/shop":                 "",
		"github/shop":                                   "",
		"":                                              "",
	} {
		if got := (Remote{address: address}).Site("c0ffee", "pkg/").Line("a b#.md", 7); got != want {
			t.Errorf("%s:\n got %s\nwant %s", address, got, want)
		}
	}
}
