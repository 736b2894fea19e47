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

// claudeFlags are from Claude Code's CLI and settings references. --bare is not among them, since it ignores a login.
var claudeFlags = []string{
	"--print", "--output-format", "json", "--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence",
	"--setting-sources", "user", "--settings", `{"disableAllHooks":true}`,
	"--system-prompt", "The message is a JSON object. Do what its top-level field named instructions says.",
}

// Program is a command that reads a request and prints the answer.
type Program struct {
	// Path is absolute.
	Path string
	// Name is the file's, without its extension.
	Name      string
	arguments []string
	// folders holds the entries of PATH that lie outside the scanned repositories.
	folders []string
}

// Find resolves the user's command. A bare name is never taken from the working folder or from the scanned ones.
func Find(command string, scanned []string) (Program, error) {
	words, err := split(command)
	if err != nil {
		return Program{}, err
	}
	base := filepath.Base(words[0])
	program := Program{Name: strings.TrimSuffix(base, filepath.Ext(base)), arguments: words[1:]}
	program.folders = slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		return !filepath.IsAbs(folder) || within(folder, scanned)
	})
	if program.Path, err = locate(words[0], program.folders); err != nil {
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

func (p Program) isClaude() bool { return strings.EqualFold(p.Name, DefaultCommand) }

func locate(name string, folders []string) (string, error) {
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

// within reports whether a folder lies inside one of the roots, either by its path or after following symbolic links.
func within(folder string, roots []string) bool {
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

// split cuts a command into words at the spaces outside quotes. No shell is involved, and backslashes are kept for Windows paths.
func split(command string) (words []string, err error) {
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
