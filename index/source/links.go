package source

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// maxLinkHops matches the limit of Linux.
const maxLinkHops = 40

// Resolve follows the links in a path and returns the real one. It fails with
// fs.ErrNotExist, ErrOutside, ErrPrivate or ErrLoop.
func (t *Tree) Resolve(name string) (real string, isDir bool, err error) {
	if real, isDir, err = t.followSymlinks(name); err != nil {
		return "", false, err
	}
	return real, isDir, nil
}

// followSymlinks is like Resolve, but if part of the path does not exist, it still returns where the path would lead.
func (t *Tree) followSymlinks(name string) (real string, isDir bool, err error) {
	real, isDir = ".", true
	rest := strings.Split(name, "/")
	for hops := 0; len(rest) > 0; {
		part := rest[0]
		rest = rest[1:]
		switch {
		case part == "" || part == ".":
			continue
		case !isDir:
			return "", false, fs.ErrNotExist
		case part == ".." && real == ".":
			return "", false, ErrOutside
		case part == "..":
			real = path.Dir(real)
			continue
		}
		entry, found := t.Lookup(real, part)
		if !found {
			return path.Join(real, part, path.Join(rest...)), false, fs.ErrNotExist
		}
		next := Join(real, part)
		if isPrivatePath(next) {
			return "", false, ErrPrivate
		}
		if !entry.IsLink() {
			real, isDir = next, entry.Type.IsDir()
			continue
		}
		hops++
		if hops > maxLinkHops {
			return "", false, ErrLoop
		}
		_, _ = t.lstat(next)
		target, err := t.readlink(next)
		if err != nil {
			return "", false, Cause(err)
		}
		if filepath.IsAbs(target) {
			if target, err = t.Relative(target); err != nil {
				return "", false, err
			}
			real = "."
		}
		rest = append(strings.Split(filepath.ToSlash(target), "/"), rest...)
	}
	return real, isDir, nil
}

// Target returns the path that a symbolic link points to, or "".
func (t *Tree) Target(link string) string {
	target, _ := t.readlink(link)
	return target
}

// Missing reports whether a path is known not to exist. It returns false for a path that leads outside the repository,
// since such a path may well exist.
func (t *Tree) Missing(name string) bool {
	_, _, err := t.Resolve(name)
	return errors.Is(err, fs.ErrNotExist)
}

// Relative converts an absolute path into a path relative to the root of this tree.
func (t *Tree) Relative(absolute string) (string, error) {
	// The tree's root path has its symbolic links resolved, so the given path must be resolved too before the two are compared.
	real := realPath(absolute)
	t.mu.Lock()
	t.trace.realPaths[absolute] = real
	t.mu.Unlock()
	relative, err := filepath.Rel(t.dir, real)
	if err != nil || !filepath.IsLocal(relative) {
		return "", ErrOutside
	}
	return filepath.ToSlash(relative), nil
}

// realPath returns a path with its symbolic links resolved. If a link is broken, the path is returned unchanged.
func realPath(absolute string) string {
	if real, err := filepath.EvalSymlinks(absolute); err == nil {
		return real
	}
	return absolute
}

// Join is path.Join for a clean folder and one name, without the cleaning.
func Join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// Below reports whether name is dir or lies inside it.
func Below(name, dir string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}
