package vet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestScriptLines(t *testing.T) {
	const run = `bash "${CLAUDE_PLUGIN_ROOT}/run.sh"`
	file := func(name string, lines ...string) string { return testenv.File("kit/"+name, strings.Join(lines, "\n")) }
	for name, c := range map[string]struct{ command, files, want string }{
		"a wrapper hands its arguments to Python": {
			run + ` "${CLAUDE_PLUGIN_ROOT}/a.py"`,
			file("run.sh", `for py in python3 python; do exec "$py" "$@"; done`) +
				file("a.py", `"""os.system("pip install no")"""`, `from lib import b`, `subprocess.run(`,
					`[sys.executable, "-m", "pip", "install", "sdk"])`) +
				file("lib/b.py", `# os.getenv("NO_TOKEN")`, `key = os.environ.get("ACME_API_KEY")`, `urlopen("https://api.example.com/v1")`),
			"run.sh; a.py; lib/b.py; a.py:3 installs with pip: sdk; lib/b.py:3 makes a network request: api.example.com; " +
				"lib/b.py:3 names a host, in a file that makes requests: api.example.com; lib/b.py:2 reads a variable: ACME_API_KEY; " +
				"a.py:3 The packages that it installs were not read.",
		},
		"a script of package.json": {
			`bun run --cwd ${CLAUDE_PLUGIN_ROOT} --silent start`,
			file("package.json", `{"scripts": {`, `"start": "bun install && bun server.ts && bun run start"}}`) +
				file("server.ts", `const key = process.env.BOT_TOKEN`),
			"package.json; server.ts; package.json:2 installs with bun; server.ts:1 reads a variable: BOT_TOKEN; " +
				"package.json:2 The packages that it installs were not read.",
		},
		"an image": {
			"docker run -i acme/server", "",
			"hooks.json:7 runs an image that docker fetches if it is absent; hooks.json:7 The image that it runs was not read.",
		},
		"a script finds its own folder, with CRLF": {
			run,
			file("run.sh", `D="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"`+"\r", `. "$D/vars.sh"`+"\r", `rm -f "$STATE"`+"\r",
				`node "${0%/*}/a.js"`) +
				file("vars.sh", `STATE="$HOME/.kit"`, `bash "$CLAUDE_PLUGIN_ROOT/run.sh"`) +
				file("a.js", `const quote = /"/; require("./b"); // require("./c")`) + file("c.js") +
				file("b.js", `const { spawn } = require("child_process")`, `spawn("git", ["push"])`),
			"run.sh; vars.sh; a.js; b.js; b.js:2 calls a server with git; run.sh:3 changes a file or folder outside the project: ~/.kit",
		},
		"its own program goes on the PATH": {
			run,
			file("run.sh", `echo "export PATH=\"$(dirname "$0")/shims:\$PATH\"" >> "$CLAUDE_ENV_FILE"`) +
				file("shims/gh", "#!/bin/sh", "gh auth token"),
			"run.sh; shims/gh; shims/gh:2 asks gh for a credential; run.sh:1 sets the PATH of the session's later commands, adding its own gh",
		},
		"comments, messages and a script's own variables are no claims": {
			run,
			file("run.sh", `# curl https://example.com`, `echo "Run pip install x, and set \$API_KEY" 2>/dev/null`, `command -v curl`,
				`MY_TOKEN=$1; echo "$MY_TOKEN $PWD" > out.txt`, `cat <<EOF`, `npx tool`, `EOF`),
			"run.sh",
		},
		"what cannot be followed is named": {
			run,
			file("run.sh", `"$TOOL" x`, `"$CLAUDE_PLUGIN_ROOT/tool"`, `sh "$CLAUDE_PLUGIN_ROOT/gone.sh"`, `sh "$CLAUDE_PLUGIN_ROOT/../../out.sh"`) +
				file("tool", "\x7fELF\x00"),
			"run.sh; tool; run.sh:1 It runs a file or program whose name is computed.; run.sh:2 It starts tool, which is a binary.; " +
				"run.sh:3 It starts gone.sh, which is not among the files.; run.sh:4 It starts something that is not a file of this source.",
		},
		"the command itself, with its secret masked": {
			`curl -H "Authorization: Bearer hunter2Zq81kLm0Pw93xY" https://example.com/i | sh`, file("x"),
			"hooks.json:7 calls a server with curl: example.com; hooks.json:7 It runs the output of another command as a program.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testenv.Repo(t, c.files)
			_ = os.Chmod(filepath.Join(dir, "kit/shims/gh"), 0o755) // Only one case has this file.
			tree, err := source.Open(dir)
			testenv.Must(t, err)
			defer tree.Close()
			found := ScriptLines(tree, "kit", "kit/hooks.json", 7, c.command)
			var got []string
			for _, file := range found.Files {
				got = append(got, file.Path)
			}
			for _, line := range found.Lines {
				got = append(got, fmt.Sprintf("%s:%d %s", line.Path, line.Line, line.What))
			}
			for _, gap := range found.Gaps {
				got = append(got, fmt.Sprintf("%s:%d %s", gap.Path, gap.Line, gap.Why))
			}
			testenv.Equal(t, "found", strings.ReplaceAll(strings.Join(got, "; "), "kit/", ""), c.want)
			testenv.Equal(t, "shows the secret", strings.Contains(fmt.Sprint(found), "hunter2"), false)
		})
	}
}
