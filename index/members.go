package index

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/resolve"
)

const maxFolderBytes = 1024

// ItemByID returns the item with an id, or an ErrNotFound.
func (s *Snapshot) ItemByID(id string) (*model.Item, error) {
	if item := s.Item(id); item != nil {
		return item, nil
	}
	return nil, question.NotFound("no item has the id %q; its file may have been moved or deleted", model.Shorten(id, 80))
}

// ContextIn returns what a session loads if it starts in a folder of a repository. For a folder without extensions of its own, the
// context is worked out now and has no id. The folder need not exist.
func (s *Snapshot) ContextIn(repo, folder string) (*model.Context, error) {
	dir, r := path.Clean(strings.ReplaceAll(strings.TrimSpace(folder), `\`, "/")), s.repos[repo]
	if r == nil || !fs.ValidPath(dir) || len(dir) > maxFolderBytes {
		return nil, question.Invalid("a folder is a path from the top of its repository, such as packages/api/src")
	}
	for _, c := range r.Catalog.Contexts {
		if c.Type == model.ProjectContext && c.Dir == dir {
			return c, nil
		}
	}
	var home *resolve.Catalog
	var all []*reading.Repo
	for _, other := range s.Repos {
		if all = append(all, s.repos[other.Name]); other.Personal {
			home = s.repos[other.Name].Catalog
		}
	}
	return r.Catalog.ContextIn(dir, home, r.Supply(all, home)), nil
}

// ContextByID returns the project, plugin or collection with the given id. For "" it picks the largest, and prefers a
// project at the top of a repository. It returns nil if the snapshot has none.
func (s *Snapshot) ContextByID(id string) (*model.Context, error) {
	if id != "" {
		if context := s.Context(id); context != nil {
			return context, nil
		}
		return nil, question.NotFound("no folder, plugin or collection has the id %q", model.Shorten(id, 80))
	}
	var fullest *model.Context
	most := -1
	isTop := func(c *model.Context) bool { return c.Type == model.ProjectContext && c.Dir == "." }
	for _, c := range s.Contexts {
		weight := 0
		for part := c; part != nil; part = part.Inherited {
			weight += len(part.Members)
		}
		if isTop(c) && hasMember(c, func(m *model.Member) bool { return m.Item.Kind.Callable() }) {
			weight += 2 * len(s.Items)
		}
		if weight > most {
			fullest, most = c, weight
		}
	}
	return fullest, nil
}

func hasMember(context *model.Context, test func(*model.Member) bool) bool {
	for member := range context.All() {
		if test(member) {
			return true
		}
	}
	return false
}

// MemberRef returns a short reference to an item, with the name and load status that the item has in one project or plugin.
func MemberRef(member *model.Member) model.Ref {
	ref := member.Item.Ref()
	ref.Name, ref.Status = member.Name, member.Status
	return ref
}

// CannotStart says why Claude cannot start an item without being asked to, or returns "" if Claude can.
func CannotStart(member *model.Member) string {
	switch {
	case member.Choosable():
		return ""
	case !member.Status.Usable():
		return member.Reason
	case member.Item.Fields.DisableModelInvocation:
		return "It waits for /" + member.Name + ": disable-model-invocation keeps it out of Claude's listing."
	case member.Barred != "" && member.Override == "":
		return member.Barred
	case member.Override != "":
		return "skillOverrides sets it to " + member.Override + ", so Claude does not see its description."
	}
	return "It has no description for Claude to read."
}

// SupportingTokens estimates the number of tokens in the Markdown files that accompany a skill.
func SupportingTokens(skill *model.Item) (tokens int) {
	for _, file := range skill.Files {
		tokens += model.Tokens(file.Text)
	}
	return tokens
}

// ContextsOf lists the projects, plugins and collections that include an item.
func (s *Snapshot) ContextsOf(item *model.Item) []*model.Context {
	known := map[*model.Context]bool{nil: false}
	var holds func(*model.Context) bool
	holds = func(c *model.Context) bool {
		if _, seen := known[c]; !seen {
			known[c] = slices.ContainsFunc(c.Members, func(m model.Member) bool { return m.Item == item }) || holds(c.Inherited)
		}
		return known[c]
	}
	return slices.DeleteFunc(slices.Clone(s.Contexts), func(c *model.Context) bool { return !holds(c) })
}

// AnswersTo reports whether an item has the given name or alias in any of the places where the item is installed.
func AnswersTo(item *model.Item, name string) bool {
	return slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Name == name || slices.Contains(p.Aliases, name) })
}
