package web

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

// Each made-up secret starts with zq7 and a letter of its own.
const withSecrets = `
-- .claude/settings.json --
{
  "env": {"ANYTHING": "zq7a81kd02mx"},
  "permissions": {"allow": ["Bash(curl -H \"Authorization: Bearer zq7b81kd02mx\" *)", "Bash(PGPASSWORD=zq7c81kd02mx psql *)"]},
  "hooks": {"Stop": [{"hooks": [
    {"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/.claude/notify.sh --token zq7d81kd02mx"},
    {"type": "http", "url": "https://hooks.example/in?key=zq7e81kd02mx", "headers": {"X-Team": "zq7f81kd02mx"}}]}]}
}
-- .claude/notify.sh --
curl -u bot:zq7g81kd02mx -H "X-Api-Key: zq7h81kd02mx" https://chat.example
-- .mcp.json --
{"mcpServers": {"gateway": {"command": "gw", "args": ["--api-key", "zq7i81kd02mx", "postgres://me:zq7j81kd02mx@db.example/x"], "env": {"A": "zq7k81kd02mx"}}}}
-- web/.claude/settings.json --
{"env": {"ANYTHING": "zq7l81kd02mx"} oops
-- .claude/agents/payer.md --
---
name: payer
description: Calls the payment gateway with api_key=zq7m81kd02mx
mcpServers:
  - own: {command: gw, env: {A: zq7n81kd02mx}}
---
-- .claude/skills/pay/SKILL.md --
---
description: Calls the payment gateway.
allowed-tools: Bash(gw --password zq7o81kd02mx *)
---
# Gateway, token=zq7p81kd02mx
Ask the user to confirm the gateway key ghp_zq7q81kd02mxR4tYu8Lw3Bn6Vc9Xe5Hs, and run [this](run.sh).
-- .claude/skills/pay/notes.md --
The gateway has password: zq7r81kd02mx
-- .claude/skills/pay/run.sh --
export GATEWAY_SECRET=zq7s81kd02mx
-- .claude/skills/pay/config.json --
{"token": "zq7t81kd02mx", "mcpServers": {"gw": {"env": {"ANYTHING": "zq7u81kd02mx"}}}}
-- .claude/skills/pay/.env --
A=zq7v81kd02mx
-- .claude/skills/pay/.env~ --
A=zq7v81kd02mx
-- .claude/skills/pay/.env-prod --
A=zq7v81kd02mx
-- .claude/skills/pay/.env_local --
A=zq7v81kd02mx
-- .claude/skills/pay/.dev.vars --
A=zq7v81kd02mx
-- .claude/skills/pay/.npmrc --
//registry.example/:_authToken=zq7w81kd02mx
-- .claude/skills/pay/prod.env --
STRIPE=zq7x81kd02mx
-- .claude/skills/pay/.netrc --
machine h login me password zq7y81kd02mx
-- .claude/skills/pay/c.yaml --
password: |
  zq7z81kd02mx
`

var plantedSecret = regexp.MustCompile(`zq7[a-z]81`)

func TestSecretsReachNoPageAndNoCacheFile(t *testing.T) {
	// In the second copy every line that ends in a secret differs, so the diff shows it.
	cache, drifted := t.TempDir(), strings.ReplaceAll(withSecrets, "mx\n", "mx too\n")
	live, err := index.Start(t.Context(), index.Options{
		Sources: []string{testenv.Repo(t, withSecrets), testenv.Repo(t, drifted)}, CacheDir: cache,
	})
	testenv.Must(t, err)
	snapshot, err := live.Wait(t.Context())
	testenv.Must(t, err)
	s := site{t, newApp(t.Context(), live, Options{}), snapshot}

	masked := 0
	for _, address := range addressesOf(snapshot) {
		got := s.get(address)
		masked += strings.Count(got.body, "••••••")
		if got.status != 200 || plantedSecret.MatchString(got.body) {
			t.Errorf("%s answered with %d and shows %q", address, got.status, plantedSecret.FindAllString(got.body, -1))
		}
	}
	if masked == 0 || len(snapshot.Families) == 0 {
		t.Errorf("%d masks and %d families were shown", masked, len(snapshot.Families))
	}
	s.page("/browse?q=zq7r81kd02mx").lists("main [data-row]")

	testenv.Must(t, live.Close())
	testenv.Must(t, filepath.WalkDir(cache, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(file)
		if plantedSecret.Match(data) {
			t.Errorf("%s holds %q", file, plantedSecret.Find(data))
		}
		return err
	}))
}

// addressesOf lists the pages that show a repository's text.
func addressesOf(snapshot *index.Snapshot) []string {
	addresses := []string{
		"/", "/browse", "/browse?q=gateway", "/suggest?q=gateway", "/overlaps?level=all", "/overlaps/responds?q=gateway",
		"/new?draft=payment+gateway",
		"/health", "/health/loads", "/health/cost", "/health/hooks", "/api/v1/export", "/api/v1/search?q=gateway",
	}
	for _, family := range snapshot.Families {
		addresses = append(addresses, link.Family(family.ID))
	}
	for _, item := range snapshot.Items {
		page := link.Item(item.ID)
		addresses = append(addresses, page, page+"/source", page+"/flow", link.Compare(item.ID))
		if len(item.Files) > 0 {
			addresses = append(addresses, page+"/anatomy")
		}
		for _, file := range item.Files {
			addresses = append(addresses, link.File(item.ID, file.Path), page+"/source?path="+url.QueryEscape(file.Path))
		}
		if item.Handler != nil {
			for _, script := range item.Handler.Scripts {
				addresses = append(addresses, link.File(item.ID, script.Path))
			}
		}
	}
	return addresses
}
