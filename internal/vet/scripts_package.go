package vet

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
)

var (
	packageManagers = strings.Fields("npm pnpm yarn bun")
	folderOptions   = strings.Fields("--cwd --prefix --dir -C")
)

// runPackageScript follows a command such as "npm run start" into a package.json of the source, and reports whether it could.
func (sh *shell) runPackageScript(line int, args []string) bool {
	folder, name := sh.folder, ""
	for i, arg := range args {
		option, value, _ := strings.Cut(arg, "=")
		switch {
		case i > 0 && slices.Contains(folderOptions, args[i-1]):
			folder = arg
		case slices.Contains(folderOptions, option):
			folder = value
		case name == "" && arg != "run" && !strings.HasPrefix(arg, "-"):
			name = arg
		}
	}
	file := path.Join(".", strings.TrimPrefix(folder, inTree), "package.json")
	if isNotInTree(folder) || !sh.isFile(file) {
		return false
	}
	file, _, _ = sh.tree.Resolve(file)
	data, _ := sh.tree.Read(file)
	text, _ := source.Text(data)
	root, _ := parse.PlainJSON(text)
	scripts := root.Get("scripts")
	if scripts.Get(name) == nil {
		return false
	}
	if key := file + "\n" + name; !sh.seen[key] && len(sh.seen) < maxScriptFiles {
		sh.seen[key] = true
		sh.found.Files = append(sh.found.Files, ScriptFile{file, sh.in.path, cmp.Or(sh.in.onlyLine, line)})
		for _, script := range []*parse.Node{scripts.Get("pre" + name), scripts.Get(name), scripts.Get("post" + name)} {
			if shown := redact.Text(script.Text(), redact.Config); shown != "" {
				sh.shown.WriteString(shown)
				inner := sh.newShell(&scriptText{path: file, masked: shown, lines: []string{shown}, onlyLine: script.Line}, nil)
				inner.folder = folder
				inner.run(script.Text())
			}
		}
	}
	return true
}
