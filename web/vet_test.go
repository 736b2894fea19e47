package web

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAPluginAndItsHookShowWhatTheWrapperStarts(t *testing.T) {
	s := repoSite(t, `
-- .claude-plugin/plugin.json --
{"name": "kit"}
-- hooks/hooks.json --
{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hooks/run.sh\""}]}]}}
-- hooks/run.sh --
python3 "$(dirname "$0")/setup.py"
-- hooks/setup.py --
os.system("pip install acme-sdk")
-- hooks/unused.py --
print()
`)
	plugin := s.page("/item/" + s.id("kit"))
	hook := s.page(plugin.href(`.rows [data-target]`))
	for _, page := range []document{plugin, hook} {
		page.has(".vet", "installs with pip (acme-sdk)")
		address := page.href(`.vet a.path[href*="setup.py"]`)
		s.page(address).has("main", `os.system("pip install acme-sdk")`)
		testenv.Equal(t, "a file that nothing starts", s.get(strings.Replace(address, "setup", "unused", 1)).status, 404)
	}
	testenv.Contains(t, s.get("/api/v1/vet?plugin=kit").body, "acme-sdk")
}
