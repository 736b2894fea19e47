package judge

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// DefaultCommand is the program that judges if the user names none.
const DefaultCommand = "claude"

// claudeFlags are the flags passed to Claude Code when it acts as the judge, taken from its CLI and settings references. --bare is not
// used, since --bare ignores the user's login.
var claudeFlags = []string{
	"--print", "--output-format", "json", "--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence",
	"--setting-sources", "user", "--settings", `{"disableAllHooks":true}`,
	"--system-prompt", "The message is a JSON object. Do what its top-level field named instructions says.",
}

// Program is an external command that judges conflicts: it reads a request on standard input and prints its verdicts.
type Program struct {
	// Path is the absolute path of the program's executable file.
	Path string
	// Name is the name of the program's executable file, without the extension.
	Name      string
	arguments []string
	// folders holds the entries of PATH that lie outside the scanned repositories.
	folders []string
}

// Find finds the executable for the user's judge command. A name without a path is never resolved to a file in the working folder or in a
// scanned repository.
func Find(command string, scanned []string) (Program, error) {
	words, err := splitCommandLine(command)
	if err != nil {
		return Program{}, err
	}
	base := filepath.Base(words[0])
	program := Program{Name: strings.TrimSuffix(base, filepath.Ext(base)), arguments: words[1:]}
	program.folders = slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		return !filepath.IsAbs(folder) || isInsideAnyFolder(folder, scanned)
	})
	if program.Path, err = findExecutable(words[0], program.folders); err != nil {
		return Program{}, err
	}
	// Relative paths are made absolute, because the program runs in a temporary folder.
	for i, word := range program.arguments {
		if slashed := filepath.ToSlash(word); strings.HasPrefix(slashed, "./") || strings.HasPrefix(slashed, "../") {
			program.arguments[i], err = filepath.Abs(word)
			if err != nil {
				return Program{}, err
			}
		}
	}
	if program.isClaude() {
		program.arguments = append(program.arguments, claudeFlags...)
	}
	return program, nil
}

// Judge names the program, together with the model that its arguments choose.
func (p Program) Judge() string {
	for i, word := range p.arguments {
		if name, chosen := strings.CutPrefix(word, "--model="); chosen {
			return p.Name + " " + name
		}
		if word == "--model" && i+1 < len(p.arguments) {
			return p.Name + " " + p.arguments[i+1]
		}
	}
	return p.Name
}

func (p Program) isClaude() bool { return strings.EqualFold(p.Name, DefaultCommand) }

func findExecutable(name string, folders []string) (string, error) {
	if filepath.Base(name) != name {
		path, err := filepath.Abs(name)
		if err == nil {
			path, err = exec.LookPath(path)
		}
		if failed, is := errors.AsType[*exec.Error](err); is {
			err = fmt.Errorf("%s cannot be run: %w", name, failed.Err)
		}
		return path, err
	}
	for _, folder := range folders {
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s was not found on PATH, outside the scanned folders. "+
		"Install it, name a program or its path with --with, or use --print and --answers", name)
}

// isInsideAnyFolder reports whether a folder lies inside one of the roots, either by its path or after following symbolic links.
func isInsideAnyFolder(folder string, roots []string) bool {
	target, _ := filepath.EvalSymlinks(folder)
	above := map[string]os.FileInfo{}
	for _, path := range []string{folder, target} {
		for ; path != "" && above[path] == nil; path = filepath.Dir(path) {
			above[path], _ = os.Stat(path)
			if above[path] == nil {
				break
			}
		}
	}
	return slices.ContainsFunc(roots, func(root string) bool {
		info, _ := os.Stat(root)
		for _, other := range above {
			if os.SameFile(info, other) {
				return true
			}
		}
		return false
	})
}

// splitCommandLine cuts a command into words at the spaces outside quotes. No shell is involved, and backslashes are kept for Windows
// paths.
func splitCommandLine(command string) (words []string, err error) {
	if info, err := os.Stat(command); err == nil && !info.IsDir() && filepath.IsAbs(command) {
		return []string{command}, nil
	}
	var (
		word    strings.Builder
		quote   rune
		started bool
	)
	for _, char := range command + " " {
		switch {
		case quote != 0 && char == quote:
			quote = 0
		case quote == 0 && (char == '"' || char == '\''):
			quote, started = char, true
		case quote != 0 || !unicode.IsSpace(char):
			word.WriteRune(char)
			started = true
		case started:
			words, started = append(words, word.String()), false
			word.Reset()
		}
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("the command lacks a closing %c", quote)
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("the command is empty")
	}
	return words, nil
}
