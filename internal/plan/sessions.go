package plan

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// sessions tells which items load together.
type sessions struct {
	// of lists the contexts that hold an item as their own, or at the top of a repository.
	of map[*model.Item][]*model.Context
}

func sessionsOf(s *index.Snapshot) *sessions {
	found := &sessions{of: map[*model.Item][]*model.Context{}}
	for _, context := range s.Contexts {
		for member := range context.All() {
			// Inherited members are skipped, since thousands of packages may inherit the same ones. together allows for inheritance.
			if context.Dir != "." && member.Context != context.ID {
				break
			}
			if member.Status.Usable() {
				found.of[member.Item] = append(found.of[member.Item], context)
			}
		}
	}
	return found
}

func (s *sessions) together(a, b *model.Item) bool {
	for _, x := range s.of[a] {
		if slices.ContainsFunc(s.of[b], func(y *model.Context) bool { return x == y || inherits(x, y) || inherits(y, x) }) {
			return true
		}
	}
	return false
}

func inherits(child, parent *model.Context) bool {
	return child.Type == model.ProjectContext && parent.Type == model.ProjectContext && child.Repo == parent.Repo &&
		(parent.Dir == "." || strings.HasPrefix(child.Dir, parent.Dir+"/"))
}

// folderOf returns the folder that holds an item and its siblings. For a skill, that is the parent of its own folder.
func folderOf(item *model.Item) string {
	if item.Kind == model.Skill {
		return path.Dir(path.Dir(item.Path))
	}
	return path.Dir(item.Path)
}

// commonFolder names the deepest folder that holds some items of one repository. Its slash tells the folder agents/ from the word.
func commonFolder(items []*model.Item) string {
	dir := folderOf(items[0])
	for _, item := range items {
		for dir != "." && !strings.HasPrefix(item.Path, dir+"/") {
			dir = path.Dir(dir)
		}
	}
	if dir == "." {
		return items[0].Repo
	}
	return dir + "/"
}

// place is a folder of a repository.
type place struct{ repo, folder string }

// countBy counts the skills, commands and agents of each place.
func (p *planner) countBy(folder func(*model.Item) string) map[place]int {
	counts := map[place]int{}
	for _, item := range p.Items {
		if item.Kind.Callable() {
			counts[place{item.Repo, folder(item)}]++
		}
	}
	return counts
}

// mirrors reports whether so many of a place's items repeat those of another that the whole place is a copy. Only then is
// there one decision to take for them all.
func mirrors(repeated, size int) bool { return 2*repeated > size }
