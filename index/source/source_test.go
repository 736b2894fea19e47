package source

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestSourcesGetDistinctNames(t *testing.T) {
	t.Chdir(testenv.Repo(t, `
-- src/red/shop/.git/HEAD --
-- src/blue/shop/.git/HEAD --
-- src/tools/.git --
-- src/unpacked/.claude/settings.json --
-- src/photos/a.png --
-- plain/inner/.claude/settings.json --
`))
	for arguments, want := range map[string]string{
		"src":                  "blue/shop red/shop tools unpacked",
		"plain plain/ ./plain": "plain",
		"src/tools src":        "tools blue/shop red/shop unpacked",
		"https://a.test/red/shop.git git@b.test:red/shop.git":  "a.test/red/shop b.test/red/shop",
		"https://a.test/shop#main https://a.test/shop#next/v2": "shop@main shop@next-v2",
		"https://a.test/shop ssh://a.test/shop":                "shop shop-2",
	} {
		var all []Source
		for argument := range strings.FieldsSeq(arguments) {
			found, err := Expand(argument)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, found...)
		}
		var names []string
		for _, s := range Distinct(all) {
			names = append(names, s.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", arguments, got, want)
		}
	}
}

func TestAMistypedAddressKeepsItsPassword(t *testing.T) {
	_, err := Expand("bot:sesame@" + filepath.Join("host.test", "shop"))
	if err == nil || strings.Contains(err.Error(), "sesame") || !strings.Contains(err.Error(), "host.test") {
		t.Errorf("got %v", err)
	}
}
