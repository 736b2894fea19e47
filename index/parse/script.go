package parse

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
)

// Script is a file that a hook's command runs.
type Script struct {
	// Base is the environment variable that the script's path starts with, or "" if the path is relative to the working folder.
	Base string
	Path string
	// Direct is true if the command runs the script without naming an interpreter, so that the script must be executable.
	Direct bool
}

// These are the environment variables that the path of a hook's script can start with.
const (
	ProjectDir = "CLAUDE_PROJECT_DIR"
	PluginRoot = "CLAUDE_PLUGIN_ROOT"
)

var (
	interpreters = strings.Fields("bash sh zsh node bun deno tsx ts-node python python3 ruby perl pwsh powershell " +
		"uv npx env source . exec")
	scriptExtensions = strings.Fields(".sh .bash .zsh .js .mjs .cjs .ts .py .rb .pl .ps1 .cmd")
)

// Scripts lists the files that a command handler runs. guarded is set when the
// command tests, changes folder or has a fallback, so that a missing file proves nothing.
func Scripts(handler *model.Handler) (scripts []Script, guarded bool) {
	calls := [][]string{append([]string{handler.Command}, handler.Args...)}
	if handler.Args == nil {
		calls, guarded = splitShellCommands(handler.Command)
	}
	for _, words := range calls {
		if word := findScriptArgument(words); word != "" {
			script, ok := locateScript(word)
			script.Direct = handler.Shell != "powershell" && runsWithoutInterpreter(words, word)
			if ok && !slices.ContainsFunc(scripts, func(s Script) bool { return s.Base == script.Base && s.Path == script.Path }) {
				scripts = append(scripts, script)
			}
		}
	}
	return scripts, guarded
}

// Variables lists the variables that a command handler reads, without those
// that it sets itself or gives a fallback.
func Variables(handler *model.Handler) []string {
	file := redact.ParseShell(strings.Join(append([]string{handler.Command}, handler.Args...), " "))
	if file == nil {
		return nil
	}
	var names []string
	settled := map[string]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil {
				settled[node.Name.Value] = true
			}
		case *syntax.CallExpr:
			for _, word := range node.Args {
				if node.Args[0].Lit() == "read" {
					settled[word.Lit()] = true
				}
			}
		case *syntax.ParamExp:
			if hasFallback := node.Exp != nil && node.Exp.Word != nil; node.Param != nil && !hasFallback && !settled[node.Param.Value] {
				settled[node.Param.Value], names = true, append(names, node.Param.Value)
			}
		}
		return true
	})
	return names
}

// splitShellCommands returns the words of each simple command, with $NAME as ${NAME}.
func splitShellCommands(line string) (calls [][]string, guarded bool) {
	file := redact.ParseShell(line)
	if file == nil {
		return nil, false
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.IfClause, *syntax.TestClause:
			guarded = true
		case *syntax.BinaryCmd:
			guarded = guarded || node.Op == syntax.OrStmt
		case *syntax.CallExpr:
			var words []string
			for _, word := range node.Args {
				words = append(words, shellWordText(word.Parts))
			}
			if len(words) > 0 {
				calls = append(calls, words)
				guarded = guarded || slices.Contains([]string{"cd", "pushd", "test", "["}, words[0])
			}
		}
		return true
	})
	return calls, guarded
}

func shellWordText(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.ReplaceAll(part.Value, `\ `, " "))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(shellWordText(part.Parts))
		case *syntax.ParamExp:
			if part.Param != nil {
				text.WriteString("${" + part.Param.Value + "}")
			}
		default:
			text.WriteString("${}")
		}
	}
	return text.String()
}

// findScriptArgument picks the program itself if it is a path, or else the script that
// an interpreter is given.
func findScriptArgument(words []string) string {
	if !slices.Contains(interpreters, path.Base(words[0])) {
		if strings.Contains(words[0], "/") {
			return words[0]
		}
		return ""
	}
	for _, word := range words[1:] {
		switch {
		case word == "-c" || word == "-e" || word == "-m":
			return ""
		case strings.HasPrefix(word, "-") || word == "run" || strings.Contains(word, "=") || slices.Contains(interpreters, word):
		case slices.Contains(scriptExtensions, path.Ext(word)):
			return word
		default: // a tool, whose arguments are its own affair
			return ""
		}
	}
	return ""
}

// runsWithoutInterpreter reports whether a script is run without an interpreter, and so needs the execute bit. Windows scripts never
// need it.
func runsWithoutInterpreter(words []string, script string) bool {
	interprets := func(word string) bool {
		return slices.Contains(interpreters, path.Base(word)) && word != "exec" && path.Base(word) != "env"
	}
	return !slices.ContainsFunc(words[:slices.Index(words, script)], interprets) &&
		!slices.Contains([]string{".ps1", ".bat", ".exe"}, path.Ext(script))
}

func locateScript(word string) (Script, bool) {
	script := Script{Path: word}
	for _, base := range []string{ProjectDir, PluginRoot} {
		if rest, found := strings.CutPrefix(word, "${"+base+"}/"); found {
			script = Script{Base: base, Path: rest}
		}
	}
	return script, !strings.ContainsAny(script.Path, "$~*%:\\") && !path.IsAbs(script.Path)
}
