package lint

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// move is the old and the new path of a file or a folder.
type move struct{ from, to string }

func (m move) holds(name string) bool { return name == m.from || strings.HasPrefix(name, m.from+"/") }

func pathAfter(moves []move, name string) string {
	for _, m := range moves {
		if m.holds(name) {
			return m.to + strings.TrimPrefix(name, m.from)
		}
	}
	return name
}

// placeFor returns the move that takes an item which does not load to where it would. The move is empty if there is no such place.
func placeFor(item *model.Item) move {
	if item.Status != model.Ignored || item.Aside != "" || len(item.Placements) != 1 || item.Placements[0].Path != item.Path {
		return move{}
	}
	home := path.Join(item.Root, ".claude")
	if item.Plugin != "" {
		home = item.Root
	}
	if !source.Below(item.Path, home) {
		return move{}
	}
	parts, dir := strings.Split(relativePath(home, item.Path), "/"), path.Dir(item.Path)
	switch top, name := parts[0], path.Base(item.Path); {
	case top == ".claude-plugin" && len(parts) > 2:
		return move{path.Join(home, top, parts[1]), path.Join(home, parts[1])}
	case item.Plugin == "" && (top == "agent" || top == "command"):
		return move{path.Join(home, top), path.Join(home, top+"s")}
	case item.Plugin == "" && (top == ".mcp.json" || top == "mcp.json"):
		return move{item.Path, path.Join(item.Root, ".mcp.json")}
	case item.Kind != model.Skill || len(parts) == 1:
	case top == "skills" && len(parts) == 2 && name != "SKILL.md" && item.Frontmatter != nil:
		return move{item.Path, path.Join(dir, strings.TrimSuffix(name, ".md"), "SKILL.md")}
	case top == "skills" && len(parts) == 3 && name != "SKILL.md":
		return move{item.Path, path.Join(dir, "SKILL.md")}
	case name == "SKILL.md" && strings.HasPrefix(item.Fix, "Move its folder") && !strings.Contains(item.Reason, "another skill"):
		return move{dir, path.Join(home, "skills", path.Base(dir))}
	}
	return move{}
}

func moveIntoPlace(x *fixer) error {
	item := x.item(x.Item)
	own := placeFor(item)
	if own.from == "" {
		return ErrNoFix
	}
	var others []move
	for _, other := range x.items {
		m := placeFor(other)
		switch isNested := strings.Count(relativePath(other.Root, other.Path), "/") > 2; {
		case m.to == own.to && m != own:
			return needsChoice(m.from + " would move to " + own.to + " too")
		case item.Kind == model.Skill && other.Kind == model.Skill && item.Plugin != "" && other.Root == item.Root && isNested &&
			other.Status.Usable():
			return needsChoice("the plugin lists its skills, and may leave this one out on purpose")
		case m.from != "" && m != own && x.Tree().Missing(m.to):
			others = append(others, m)
		}
	}
	if !x.Tree().Missing(own.to) {
		return needsChoice(own.to + " exists already")
	}
	return x.moveWithReferences([]move{own}, others, item.Root)
}

// moveWithReferences moves files, and corrects the paths that lead into or out of them. One of the other possible moves is made too
// if a path ties it to these, since that path has one right form only when both have moved.
func (x *fixer) moveWithReferences(moves, others []move, root string) error {
	var names, files []string
	for _, m := range moves {
		name := path.Base(m.from)
		names, files = append(names, "/"+name, name+"/", "]("+name), append(files, x.filesBelow(m.from)...)
	}
	naming, _ := x.Tree().Candidates(names)
	files = append(files, naming...)
	slices.Sort(files)
	var changed []pathInText
	for _, file := range slices.Compact(files) {
		// From a file that stays, only a path that spells the name of something that moves can change.
		moving := slices.ContainsFunc(moves, func(m move) bool { return m.holds(file) })
		mayChange := func(text string) bool {
			return moving || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) })
		}
		if data, _ := x.Tree().Read(file); !source.IsUTF16(data) && !mayChange(string(data)) {
			continue
		}
		for _, p := range x.pathsIn(file, root, path.Dir(moves[0].to), mayChange) {
			if p.written(moves) == p.written(nil) {
				continue
			}
			if at := slices.IndexFunc(others, func(m move) bool { return m.holds(p.file) || m.holds(p.target) }); at >= 0 {
				return x.moveWithReferences(append(moves, others[at]), slices.Delete(slices.Clone(others), at, at+1), root)
			}
			if strings.Trim(p.written(nil), "./") == "" && path.Ext(file) != ".md" {
				return needsChoice(file + " counts the folders above it")
			}
			changed = append(changed, p)
		}
	}
	for _, p := range changed {
		x.Replace(p.file, p.from, p.to, p.written(moves))
	}
	for _, m := range moves {
		x.Move(m.from, m.to)
	}
	return nil
}

// pathInText is a path in a file that leads from the folder base to a target that exists.
type pathInText struct {
	file         string
	from, to     int
	base, target string
	// skills is the folder of skills, if the path is a skill's name in prose and not a link.
	skills string
}

// written returns the path as it has to be written after some moves.
func (p pathInText) written(moves []move) string {
	base := pathAfter(moves, p.base)
	if p.base == path.Dir(p.file) {
		base = path.Dir(pathAfter(moves, p.file))
	}
	target := pathAfter(moves, p.target)
	if target != p.target && p.skills != "" && source.Below(base, p.skills) && !source.Below(target, base) && target != base {
		base = p.skills
	}
	return relativePath(base, target)
}

// pathLike matches a path, after the variable or the opening of a link that may stand before it.
var pathLike = regexp.MustCompile(`(\$\w+"?/|\]\()?((?:\./)?)([\pL\pN_.@-]+(?:/[\pL\pN_.@-]+)*)`)

// pathsIn finds the paths on the wanted lines of a file. Each may start in the file's folder, in one above it, or at the root of the
// moving item's project or plugin. In Markdown it may also start in the folder of skills, as a name such as team/notes does.
func (x *fixer) pathsIn(file, root, skills string, wanted func(line string) bool) (paths []pathInText) {
	text, err := x.Text(file)
	if err != nil || strings.ContainsRune(text, 0) {
		return nil
	}
	bases, offset := append(slices.Collect(resolve.Folders(file)), root), 0
	if path.Ext(file) == ".md" {
		bases = append(bases, skills)
	}
	for line := range strings.Lines(text) {
		if offset += len(line); !wanted(line) {
			continue
		}
		for _, at := range pathLike.FindAllStringSubmatchIndex(line, -1) {
			from, written := offset-len(line)+at[6], line[at[6]:at[7]]
			if !strings.HasSuffix(written, "..") {
				written = strings.TrimSuffix(written, ".") // the end of a sentence
			}
			if at[2] < 0 && !strings.Contains(written, "/") || written == "" {
				continue
			}
			for _, base := range bases {
				if target := path.Join(base, written); filepath.IsLocal(target) && !x.Tree().Missing(target) {
					p := pathInText{file: file, from: from, to: from + len(written), base: base, target: target}
					if at[2] < 0 && at[4] == at[5] && written[0] != '.' && path.Ext(written) == "" {
						p.skills = skills
					}
					paths = append(paths, p)
					break
				}
			}
		}
	}
	return paths
}

// filesBelow lists the regular files in a folder, or the file itself.
func (x *fixer) filesBelow(name string) (files []string) {
	entry, _ := x.Tree().Lookup(path.Dir(name), path.Base(name))
	if !entry.Type.IsDir() && name != "." {
		if entry.IsLink() || x.Tree().Excluded(name, false) {
			return nil
		}
		return []string{name}
	}
	for _, child := range x.Tree().List(name) {
		files = append(files, x.filesBelow(source.Join(name, child.Name))...)
	}
	return files
}

func relativePath(base, target string) string {
	relative, _ := filepath.Rel(base, target) // both start at the repository's root
	return filepath.ToSlash(relative)
}
