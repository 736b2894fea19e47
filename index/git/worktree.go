package git

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// IsTop reports whether a folder is the top of a checkout. That holds for a linked worktree and a submodule too.
func IsTop(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// Top returns the top of the checkout that holds a folder, or "". It does not ask git, which may refuse the checkout.
func Top(dir string) string {
	for !IsTop(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// WorkTree tells what git tracks and ignores below one folder of a checkout. It is safe for concurrent use.
type WorkTree struct {
	// HasCommit is false until the first commit.
	HasCommit bool

	// ownInputs lists the checkout's part of Inputs.
	ownInputs []string
	tracked   []string
	ignored   sync.Map
	batchProcess
}

// OpenWorkTree asks git about a folder. It fails if git is not installed, or refuses the checkout.
func OpenWorkTree(ctx context.Context, dir string) (*WorkTree, error) {
	git := gitRunner{dir: dir}
	out, err := git.run(ctx, "rev-parse", "--show-toplevel",
		"--git-path", "index", "--git-path", "info/exclude", "--git-path", "config", "--revs-only", "HEAD")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(out, "\n")
	if len(lines) < 4 {
		return nil, fmt.Errorf("git gave an answer that cannot be read: %q", out)
	}
	w := &WorkTree{HasCommit: len(lines) > 4}
	for _, file := range lines[1:4] {
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		w.ownInputs = append(w.ownInputs, filepath.Clean(file))
	}
	for above := dir; len(above) > len(lines[0]); {
		above = filepath.Dir(above)
		w.ownInputs = append(w.ownInputs, filepath.Join(above, ".gitignore"))
	}
	// git check-ignore rejects the option --literal-pathspecs, so the option is turned off. That command never treats a
	// path as a pattern anyway.
	w.dir, w.args = dir, []string{"--no-literal-pathspecs", "check-ignore", "--stdin", "-z", "--no-index", "--verbose", "--non-matching"}
	out, err = git.run(ctx, "ls-files", "-z")
	w.tracked = strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
	return w, err
}

// Inputs lists the files that decide what git tracks and ignores here, apart from the .gitignore files below the folder. It asks git.
func (w *WorkTree) Inputs(ctx context.Context) []string {
	return append(gitRunner{dir: w.dir}.userIgnoreFiles(ctx), w.ownInputs...)
}

// userIgnoreFiles lists the user's global gitignore file, and the git configuration files that may point to a different
// global gitignore file.
func (c gitRunner) userIgnoreFiles(ctx context.Context) []string {
	home, _ := os.UserHomeDir()
	settings := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	named, _ := c.run(ctx, "config", "--path", "core.excludesFile")
	files := []string{
		cmp.Or(named, filepath.Join(settings, "ignore")), filepath.Join(settings, "config"),
		cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig")),
	}
	for i, file := range files {
		if real, err := filepath.EvalSymlinks(file); err == nil {
			files[i] = real
		}
	}
	return files
}

// Tracks reports whether git tracks a file, or anything in a folder.
func (w *WorkTree) Tracks(name string) bool {
	if name == "." {
		return len(w.tracked) > 0
	}
	if _, found := slices.BinarySearch(w.tracked, name); found {
		return true
	}
	at, _ := slices.BinarySearch(w.tracked, name+"/")
	return at < len(w.tracked) && strings.HasPrefix(w.tracked[at], name+"/")
}

// Ignores reports whether git ignores a path. The path need not exist, and must not lead through a symbolic link. A
// tracked file is never ignored.
func (w *WorkTree) Ignores(name string) (bool, error) {
	if w.Tracks(name) {
		return false, nil
	}
	if err := w.LoadIgnored([]string{name}); err != nil {
		return false, err
	}
	known, _ := w.ignored.Load(name)
	return known == true, nil
}

// LoadIgnored asks git about many paths in one request, and keeps the answers for Ignores.
func (w *WorkTree) LoadIgnored(names []string) error {
	var unknown []string
	var request strings.Builder
	for _, name := range names {
		if _, known := w.ignored.Load(name); !known && !w.Tracks(name) {
			unknown = append(unknown, name)
			// The "./" keeps git from reading a leading colon as pathspec magic.
			request.WriteString("./" + name + "\x00")
		}
	}
	if unknown == nil {
		return nil
	}
	err := w.sendRequest(request.String(), func(out *bufio.Reader) (err error) {
		for _, name := range unknown {
			var fields [4]string // the file of the pattern, its line, the pattern and the path
			for i := range fields {
				if fields[i], err = out.ReadString(0); err != nil {
					return err
				}
			}
			w.ignored.Store(name, len(fields[2]) > 1 && fields[2][0] != '!')
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("git check-ignore failed: %w", err)
	}
	return nil
}

// Untracked lists the files that git neither tracks nor ignores. A nested repository is one entry, with a slash at its end.
func Untracked(ctx context.Context, dir string) ([]string, error) {
	out, err := gitRunner{dir: dir}.run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}
