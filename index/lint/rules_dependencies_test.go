package lint

import "testing"

func TestUndeclaredPlugin(t *testing.T) {
	needing := func(name, other string) string {
		return file(name+"/.claude-plugin/plugin.json", `{"name": "`+name+`", "dependencies": ["`+other+`"]}`)
	}
	expectRule(t, "undeclared-plugin", map[string]bool{
		needing("kit", "box") + needing("box", "kit") + callsIntoBase:  true,
		needing("kit", "box") + needing("box", "base") + callsIntoBase: false,
		needing("kit", "base@shop") + callsIntoBase:                    false,
	})
}

func TestUnlistedPlugin(t *testing.T) {
	const remoteBase = `, {"name": "base", "source": {"source": "github", "repo": "ann/base"}}`
	expectRule(t, "unlisted-plugin", map[string]bool{
		kitPlugin + basePlugin + marketplace(kitEntry):                                                   true,
		kitPlugin + basePlugin + marketplace(kitEntry+remoteBase):                                        false,
		kitPlugin + file("drafts/a/.claude-plugin/plugin.json", `{"name": "a"}`) + marketplace(kitEntry): false,
	})
}
