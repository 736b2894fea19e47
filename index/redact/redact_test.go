package redact

import (
	"regexp"
	"strings"
	"testing"
)

// Put together here, so that no scanner takes this file for a leak.
var (
	githubToken = "ghp_" + "Zr7qK2mXw9Lp4TbN8vYc3HdF6sJa1GeU5oRi"
	signedToken = "eyJ" + "hbGciOiJub25lIn0.eyJ" + "zdWIiOiJtYWRlLXVwIn0.c2ln"
	madeUp      = "Zq4" + "hunt3rX9w"
	botKey      = "AA" + "H-madeUp63dqTcvCH1vG_WJxfSeofSAs0K5"
	keyLine     = strings.Repeat("bWFkZXVw", 8)
)

var masked = []struct {
	mode       Mode
	text, want string
}{
	{Prose, "use " + githubToken + ".", "use *."},
	{Prose, "jwt " + signedToken, "jwt *"},
	{Prose, "postgres://app:made-up-41@db.example/shop", "postgres://app:*@db.example/shop"},
	{Prose, `password: "correct-horse-battery"`, `password: "*"`},
	{Prose, "export API_KEY=madeup4821", "export API_KEY=*"},
	{Prose, "-----BEGIN " + "PRIVATE KEY-----\n" + keyLine + "\n" + keyLine + "\n-----END",
		"-----BEGIN " + "PRIVATE KEY-----\n*\n\n-----END"},
	{Prose, "https://hooks.slack.com/services/" + "T0MADEUP/B0MADEUP/madeup4821", "https://hooks.slack.com/services/*"},
	{Config, "curl -H 'Authorization: Bearer madeup' https://ci.example", "curl -H 'Authorization: Bearer *' https://ci.example"},
	{Config, "curl -u bot:madeup https://ci.example", "curl -u bot:* https://ci.example"},
	{Config, "https://mcp.example/?token=madeup&x=1", "https://mcp.example/?token=*&x=1"},
	{Config, "serve --api-key madeup --port 80", "serve --api-key * --port 80"},
	{Config, "mysqldump -u app -pmade.up41 shop", "mysqldump -u app -p* shop"},
	{Config, "mysql -p'made up' shop", "mysql -p'*' shop"},
	{Config, "sshpass -p madeup ssh -p 2222 host", "sshpass -p * ssh -p 2222 host"},
	{Config, "serve --key madeup4821x", "serve --key *"},
	{Config, `TOKEN=\"made up\" run`, `TOKEN=\"*\" run`},
	{Config, "run ${API_TOKEN:-madeup4821}", "run ${API_TOKEN:-*}"},
	{Command, "https://mcp.example/s/q7Zr2mXw9Lp4TbN8vYc3HdF6s/mcp", "https://mcp.example/s/*/mcp"},
	{Prose, "password: `" + madeUp + "`", "password: `*`"},
	{Prose, "**Password:** " + madeUp, "**Password:** *"},
	{Prose, "**API_KEY**: `" + madeUp + "`", "**API_KEY**: `*`"},
	{Prose, `os.environ["API_KEY"] = "` + madeUp + `"`, `os.environ["API_KEY"] = "*"`},
	{Prose, `api_key: str = "` + madeUp + `"`, `api_key: str = "*"`},
	{Prose, "'password' => '" + madeUp + "'", "'password' => '*'"},
	{Prose, "DB_PASSWORD=“" + madeUp + "”", "DB_PASSWORD=“*”"},
	{Prose, "DB_PASSWORD_PROD=" + madeUp, "DB_PASSWORD_PROD=*"},
	{Prose, "SECRET_KEY_BASE=" + madeUp, "SECRET_KEY_BASE=*"},
	{Prose, `DB_PASSWORD="ab&` + madeUp + ` x"`, `DB_PASSWORD="*"`},
	{Prose, "AWS_SECRET_ACCESS_KEY=/" + madeUp + "/K7MDENG", "AWS_SECRET_ACCESS_KEY=*"},
	{Prose, "postgres://app:ab/" + madeUp + "@db.example/x", "postgres://app:*@db.example/x"},
	{Prose, "postgres://app:12/" + madeUp + "@db.example/x", "postgres://app:*@db.example/x"},
	{Prose, "MAIL_API_KEY=SG." + madeUp + madeUp + "." + botKey, "MAIL_API_KEY=*"},
	{Prose, "vault login hvs." + botKey + ".", "vault login *."},
	{Prose, "register with glrt-" + madeUp + madeUp, "register with *"},
	{Prose, "_" + githubToken + "_", "_*_"},
	{Prose, `"first\n` + githubToken + `"`, `"first\n*"`},
	{Prose, "https://chat.example/bot123456789:" + botKey + "/send", "https://chat.example/bot123456789:*/send"},
	{Prose, "a:\n  secret: >-\n    one\n    two\n  b: c", "a:\n  secret: >-\n    *\n    \n  b: c"},
	{Config, "password: |\n  " + madeUp + "\nuser: me", "password: |\n  *\nuser: me"},
	{Prose, "> -----BEGIN " + "PRIVATE KEY-----\n> " + keyLine + "\n> " + keyLine + "\n> -----END",
		"> -----BEGIN " + "PRIVATE KEY-----\n> *\n\n> -----END"},
	{Config, "Server=db;Pwd=madeup;Uid=sa", "Server=db;Pwd=*;Uid=sa"},
	{Config, "run --db-pass madeup -v", "run --db-pass * -v"},
	{Config, "run --password=Top&madeup&&ls", "run --password=*&&ls"},
	{Config, "run --password $" + madeUp, "run --password *"},
	{Command, "./notify.sh " + madeUp + " https://chat.example/" + madeUp, "./notify.sh * https://chat.example/*"},
}

func TestSecretsAreMasked(t *testing.T) {
	for _, c := range masked {
		if got := strings.ReplaceAll(Text(c.text, c.mode), Mask, "*"); got != c.want {
			t.Errorf("Text(%q) = %q, want %q", c.text, got, c.want)
		}
	}
}

func TestExamplesStayReadable(t *testing.T) {
	for mode, texts := range map[Mode][]string{
		Prose: {
			"token = getToken()", "const apiKey = process.env.API_KEY", `api_key: "your-api-key"`, "password: string",
			`"tiktoken": "^1.0.22"`, `"cost_per_token": "$0.00012"`, `Set("Authorization", "Bearer "+tt.token)`,
			`token: "reset_token_from_email"`, "store --key bug-fix-123", "{ accessToken: publicAccessTokenFromCreate }",
			"the sk-learn-pipeline-builder skill", "max_tokens: 4096", "ssh://git@example.com/repo", `/authorization:\s*bearer/`,
			"date -u +%Y-%m-%dT00:00:00.000Z",
			"dp.length + SG.rules", "**Token:** `GITHUB_TOKEN`", "Set `API_KEY=` and `run`",
			"TOKEN_URL=https://auth.example/v2", "SECRET_NAME=billing-v2",
			"http://localhost:3000/users/me@example.com", "https://registry.example:$PORT/pkg@1", "`--token` names-the-v2-token",
		},
		Config: {"date -u +%Y-%m-%dT00:00:00.000Z"},
	} {
		for _, text := range texts {
			if got := Text(text, mode); got != text {
				t.Errorf("%q became %q", text, got)
			}
		}
	}
}

func TestOnlyALiveLookingSecretIsLikely(t *testing.T) {
	for text, want := range map[string]bool{
		githubToken: true, "ghp_" + strings.Repeat("x", 36): false, `password = "password123"`: false,
		"AIza" + "SyA1B2C3D4E5F6G7H8I9J0K1L2M3N4O5P6Q": false,
	} {
		if found := Find(text, Prose); len(found) != 1 || found[0].Likely != want {
			t.Errorf("Find(%q) = %+v, want Likely %v", text, found, want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, c := range masked {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, mode := range []Mode{Prose, Config, Command} {
			if got := Text(text, mode); strings.Count(got, "\n") != strings.Count(text, "\n") {
				t.Fatalf("the lines of %q moved: %q", text, got)
			}
			if got := Text(text+"\n\n; "+githubToken+"\n", mode); strings.Contains(got, githubToken) {
				t.Fatalf("a token after %q is shown", text)
			}
		}
	})
}

func FuzzSkipPlainWordsSkipsNoPossibleSecret(f *testing.F) {
	for _, c := range masked {
		f.Add(c.text)
	}
	for _, text := range []string{"a b = c", "a b :c", `a b\c`, "a b' c", "a b*: c", "a b`: c", "a SG.b", "a -p b", "a Bearer b"} {
		f.Add(text)
	}
	word := regexp.MustCompile(`[\w-]+`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, at := range word.FindAllStringIndex(text, -1) {
			if mayStartSecret(text, at[0], at[1]) && skipPlainWords(text, max(0, at[0]-1)) > at[0] {
				t.Errorf("%q is skipped in %q", text[at[0]:at[1]], text)
			}
		}
	})
}

func FuzzMayHoldSecretAgreesWithItsPattern(f *testing.F) {
	for _, name := range strings.Fields(`DB_PASS pw Secret token tokens apiKey auth author creds cookie bearer salt seed licence
		pat pin otp sig code dsn path ſecret Key`) {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if got := MayHoldSecret(name); got != secretWord.MatchString(name) {
			t.Errorf("MayHoldSecret(%q) = %v", name, got)
		}
	})
}
