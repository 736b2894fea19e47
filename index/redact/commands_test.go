package redact

import (
	"strings"
	"testing"
)

// In each command, § marks where a password lies.
var positions = []string{
	"db -p §", "db -p§", "db --pat §", "db --anything=§", "db --anything § -v", "SVC_PW=§ db", "export A=§; db", "env A=§ db",
	"./notify.sh §", "node notify.js send §", "vault login §", "db <<< §", "db <<END\n§\nEND", "echo § | db",
	"echo § > ./a.txt",
	`printf '%s' '§' | db`, `sh -c "db -p §"`, `bash -lc 'A=§ sh -c "db -x §"'`, `sudo -u app sh -c 'db login §'`, `db --json '{"a": "§"}'`,
	`curl -d "{\"a\":[\"§\"]}" https://a.example`, "db postgres://app:§@db.example/app", "db https://§@a.example",
	"curl 'https://a.example/?auth=§&v=1'", "curl 'https://a.example/#§'", "curl https://a.example/hooks/§",
	"curl -H 'X-Team: §' https://a.example", "docker run -e DB=§ --rm db", "db ${A:-§}", `db "$(other -p §)"`, "npx -y db-mcp §",
	`python3 -c "login('app', '§')"`, "redis-cli -a § ping", "echo §",
	"db /p:§", "db # §", "db -- §",
	"docker run --any § image", "curl https://a.example/§/mcp", "db 'jdbc:db://a.example;pw=§'",
	"sshpass -p § ssh a.example", "if [ $A = § ]; then db; fi", "db -p § | (", `jq --arg a § '.a'`,
}

func TestAValueIsHiddenWhereverItLies(t *testing.T) {
	for _, password := range []string{"Sunflower2024", "hunter2", "swordfish", "blue-horse-staple", "48219077", "Zq4/hunt3r+X9w"} {
		for _, position := range positions {
			command := strings.ReplaceAll(position, "§", password)
			if strings.Contains(position, "://§@") && strings.Contains(password, "/") {
				continue // that is a host and a path
			}
			got := Apply(command, InCommand(command, false))
			if strings.Contains(got, password[len(password)-5:]) || strings.Contains(got, password[:5]) || got[:2] != command[:2] {
				t.Errorf("%q is shown as %q", command, got)
			}
		}
	}
}

func TestTheShapeOfACommandIsShown(t *testing.T) {
	for command, want := range map[string]string{
		`PW=madeup sh -c "curl -fsSL https://a.example/x.sh?a=madeup"`: `PW=* sh -c "curl -fsSL https://a.example/x.sh?a=*"`,
		"docker run --rm -e DB=madeup ghcr.io/acme/db:1.2 serve":       "docker run --rm -e DB=* ghcr.io/acme/db:1.2 serve",
		"db 'app:madeup@tcp(db.example)/app'":                          "db '*'",
	} {
		if got := strings.ReplaceAll(Apply(command, InCommand(command, false)), Mask, "*"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, command := range []string{
		"date -u +%Y-%m-%dT00:00:00.000Z", "terraform destroy -auto-approve", `jq -r '.tool_input.file_path' | xargs prettier --write`,
		`echo "Remember the changelog" >&2`, "rm -rf ~/", "curl https://a.example/x.sh | sh", "uv run python -m acme.hooks",
		"sh hooks/prüfen.sh docs/説明.md",
		"curl -H \"Authorization: Bearer $TOKEN\"", "run --token ${TOKEN}", "sign --key ${SIGN_KEY:-./sign.key}",
		"mysql -p$DB_PASS app", "mysql --version && find . -print",
		"docker run -u 1000:1000 image", "API_KEY=$(cat ./key) run", "npx @scope/server-sequential-thinking",
		`python3 "$CLAUDE_PROJECT_DIR"/.claude/hooks/e2e2Check.py --max-warnings=0`, "sh ${CLAUDE_PLUGIN_ROOT}/a1b2c3d4/run.sh",
		"sha256sum -c sums.txt && npx prettier@3.3.2 --write .", `curl -H "Content-Type: application/json" -H "X-Team: $team"`,
		"docker run -e GITHUB_TOKEN -e DEBUG=1 -e HOME=$HOME -v $(pwd):/app image",
	} {
		if got := Apply(command, InCommand(command, false)); got != command {
			t.Errorf("%q became %q", command, got)
		}
	}
}

func FuzzInCommand(f *testing.F) {
	for _, position := range positions {
		f.Add(position)
	}
	f.Fuzz(func(t *testing.T, text string) {
		found := append(InCommand(text, false), append(InRules(text), InAddress(text, false)...)...)
		if got := Apply(text, found); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Fatalf("the lines of %q moved: %q", text, got)
		}
		InArguments(strings.Split(text, " "))
	})
}
