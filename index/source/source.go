package source

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/redact"
)

// Source is one repository to read: a folder, or else a remote.
type Source struct {
	// Name is unique among the sources.
	Name string
	// Dir is an absolute path.
	Dir    string
	Remote git.Remote
}

// Distinct removes duplicate sources, and gives each remaining source a unique name.
func Distinct(all []Source) []Source {
	var sources []Source
	seen := map[string]bool{}
	for _, s := range all {
		if key := s.Dir + s.Remote.String(); !seen[key] {
			sources, seen[key] = append(sources, s), true
		}
	}
	assignUniqueNames(sources)
	return sources
}

// Expand turns a folder or URL that the user gave into a list of repositories, which have no names yet. A folder that
// is not a repository, but contains repositories, yields each of those. Any other folder counts as one repository.
func Expand(argument string) ([]Source, error) {
	if remote, isRemote, err := git.ParseRemote(argument); isRemote {
		return []Source{{Remote: remote}}, err
	}
	dir, err := filepath.Abs(argument)
	if err == nil {
		_, err = os.ReadDir(dir)
	}
	if err != nil {
		return nil, unreadableSourceError(redact.Text(git.Redact(argument), redact.Config), err)
	}
	var sources []Source
	for _, repo := range repositoriesIn(dir) {
		sources = append(sources, Source{Dir: repo})
	}
	return sources, nil
}

// Emptied reports whether a folder that held repositories holds none, as when its volume is not mounted.
func Emptied(before, now []Source) bool {
	return len(before) > 0 && strings.HasPrefix(before[0].Dir, now[0].Dir+string(filepath.Separator)) && !git.IsTop(now[0].Dir)
}

func unreadableSourceError(argument string, err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("source %s does not exist", argument)
	}
	return fmt.Errorf("source %s cannot be read: %w", argument, Cause(err))
}

// FolderContains reports whether a folder on disk has an entry of that name.
func FolderContains(dir, name string) bool {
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
	if git.IsTop(dir) {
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
		} else if FolderContains(child, ".claude") || FolderContains(child, ".claude-plugin") || FolderContains(child, "skills") {
			others = append(others, child)
		}
	}
	if repos == nil {
		return nil
	}
	return slices.Sorted(slices.Values(append(repos, others...)))
}

// assignUniqueNames names each source after the last part of its path, adding more parts where that is needed to make the names
// unique. If one URL is given at several refs, the ref is added too.
func assignUniqueNames(sources []Source) {
	places, uses := make([][]string, len(sources)), map[string]int{}
	for _, s := range sources {
		uses[s.Remote.Place()]++
	}
	for i, s := range sources {
		place := filepath.ToSlash(s.Dir) + s.Remote.Place()
		if s.Remote.Ref != "" && uses[place] > 1 {
			place += "@" + strings.ReplaceAll(s.Remote.Ref, "/", "-")
		}
		places[i] = strings.FieldsFunc(place, func(r rune) bool { return r == '/' })
	}
	tail := func(parts []string, n int) string {
		return cmp.Or(strings.Join(parts[max(0, len(parts)-n):], "/"), "root")
	}
	taken := map[string]bool{HomeName: true}
	for i, place := range places {
		n := 1
		clashes := func(other []string) bool { return tail(other, n) == tail(place, n) && !slices.Equal(other, place) }
		for n < len(place) && slices.ContainsFunc(places, clashes) {
			n++
		}
		// Two sources can still have the same path, such as the folder "shop" and the bare repository "shop.git".
		unique := tail(place, n)
		for count := 2; taken[unique]; count++ {
			unique = fmt.Sprintf("%s-%d", tail(place, n), count)
		}
		sources[i].Name, taken[unique] = unique, true
	}
}
