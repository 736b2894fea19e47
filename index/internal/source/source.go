package source

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Source is one repository to read.
type Source struct {
	// Name is unique among the sources.
	Name string
	// Dir is an absolute path.
	Dir string
}

// Expand turns arguments into repositories. A folder that is not a repository
// but holds some yields each of them; any other folder counts as one.
func Expand(arguments []string) ([]Source, error) {
	var dirs []string
	for _, argument := range arguments {
		dir, err := filepath.Abs(argument)
		if err == nil {
			_, err = os.ReadDir(dir)
		}
		if err != nil {
			return nil, unreadable(argument, err)
		}
		for _, repo := range repositoriesIn(dir) {
			if !slices.Contains(dirs, repo) {
				dirs = append(dirs, repo)
			}
		}
	}
	sources := make([]Source, len(dirs))
	for i, name := range distinctNames(dirs) {
		sources[i] = Source{Name: name, Dir: dirs[i]}
	}
	return sources, nil
}

func unreadable(argument string, err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("source %s does not exist", argument)
	}
	return fmt.Errorf("source %s cannot be read: %w", argument, Cause(err))
}

func holds(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// repositoriesIn looks two levels down, for layouts such as src/owner/name.
// Folders beside the repositories, such as unpacked archives, count too.
func repositoriesIn(dir string) []string {
	if repos := repositoriesBelow(dir, 2); repos != nil {
		return repos
	}
	return []string{dir}
}

func repositoriesBelow(dir string, depth int) []string {
	if holds(dir, ".git") {
		return []string{dir}
	}
	if depth == 0 {
		return nil
	}
	var repos, others []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		child := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(child); err != nil || !info.IsDir() || strings.HasPrefix(entry.Name(), ".") || Vendored(entry.Name()) {
			continue
		}
		if found := repositoriesBelow(child, depth-1); found != nil {
			repos = append(repos, found...)
		} else if holds(child, ".claude") || holds(child, ".claude-plugin") || holds(child, "skills") {
			others = append(others, child)
		}
	}
	if repos == nil {
		return nil
	}
	return slices.Sorted(slices.Values(append(repos, others...)))
}

// distinctNames names each path by its last part, or by as many parts as tell
// it from the others.
func distinctNames(paths []string) []string {
	tail := func(path string, n int) string {
		parts := strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
		return strings.Join(parts[max(0, len(parts)-n):], "/")
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		n := 1
		for n < len(path) && slices.ContainsFunc(paths, func(other string) bool { return other != path && tail(other, n) == tail(path, n) }) {
			n++
		}
		if names[i] = tail(path, n); names[i] == "" {
			names[i] = "root"
		}
	}
	return names
}
