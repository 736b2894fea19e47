package views

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/detail"
	"github.com/skillatlas/skillatlas/internal/flow"
	"github.com/skillatlas/skillatlas/views/link"
	"github.com/skillatlas/skillatlas/views/markdown"
)

// sideRows is how many entries of one list an item's side column shows.
const sideRows = 8

// Subject is the item that a page is about.
type Subject struct {
	detail.Detail
	// Repo is the repository that contains the item.
	Repo model.Repo
	// Editor is the URL that opens the item's file in a local editor, and Hosted is the file's URL on its git host. Either may be empty.
	Editor, Hosted string
	// ItemAt returns the item defined by a file in the same repository, or nil if the file defines no item.
	ItemAt func(file string) *model.Item
}

// frame returns a Frame with only the item's repository, so that lists on the item's page do not repeat the repository's name.
func (s Subject) frame() Frame { return Frame{Repos: []model.Repo{s.Repo}} }

func (s Subject) title(part string) string {
	kind := display.Capital(display.Kind(s.Item.Kind))
	return strings.TrimPrefix(part+" · ", " · ") + displayName(s.Item.Kind, s.Item.Name) + " · " + kind
}

func (s Subject) tabs() []tab {
	id := s.Item.ID
	note := func(count int, noun string) string {
		return display.Either(count > 0, display.Counted(count, noun), "")
	}
	all := []tab{{label: "Overview", address: link.Item(id)}, {label: "Source", address: link.Source(id)}}
	if s.Item.Kind == model.Skill {
		all = append(all, tab{label: "Anatomy", address: link.Anatomy(id), note: note(len(s.Item.Files), "file")})
	}
	return append(all,
		tab{
			label: "Flow", address: link.Flow(id, flow.Options{}), note: note(len(linksWhere(s.Out, model.EdgeType.Call)), "call"),
			empty: !slices.ContainsFunc(s.In, isDrawn) && !slices.ContainsFunc(s.Out, isDrawn),
		},
		// Nothing can refer to a hook. Any other item may be named in any file, and can be renamed on this tab.
		tab{label: "Impact", address: link.Impact(id), note: note(s.callers(), "caller"), empty: s.Item.Kind == model.Hook && len(s.In) == 0})
}

// callers returns the number of distinct other items that call this item.
func (s Subject) callers() int {
	from := map[string]bool{}
	for _, call := range linksWhere(s.In, model.EdgeType.Call) {
		from[call.From] = true
	}
	delete(from, s.Item.ID)
	return len(from)
}

// resolver returns a function that maps a relative link in a document to the dashboard's page for that file.
func (s Subject) resolver(document string) markdown.Resolver {
	return func(target string) string {
		if target == "" {
			return s.pageURLForFile(document)
		}
		for _, variable := range []string{"${CLAUDE_SKILL_DIR}/", "${CLAUDE_PLUGIN_ROOT}/", "{baseDir}/", "@"} {
			target = strings.TrimPrefix(target, variable)
		}
		for _, dir := range []string{path.Dir(document), path.Dir(s.Item.Path), s.Item.Root, "."} {
			if page := s.pageURLForFile(path.Join(dir, target)); page != "" {
				return page
			}
		}
		return ""
	}
}

func (s Subject) pageURLForFile(file string) string {
	for _, name := range []string{file, file + "/SKILL.md"} {
		if item := s.ItemAt(name); item != nil {
			return link.Item(item.ID)
		}
	}
	// The file may belong to this skill, or to another.
	owners := []*model.Item{s.Item}
	for dir := path.Dir(file); dir != "." && dir != "/" && !strings.HasSuffix(dir, ".."); dir = path.Dir(dir) {
		owners = append(owners, s.ItemAt(dir+"/SKILL.md"))
	}
	for _, owner := range owners {
		if owner != nil && slices.ContainsFunc(owner.Files, func(f model.File) bool { return f.Path == file }) {
			return link.File(owner.ID, file)
		}
		if owner != nil && strings.HasPrefix(file, path.Dir(owner.Path)+"/") &&
			slices.ContainsFunc(owner.Files, func(f model.File) bool { return strings.HasPrefix(f.Path, file+"/") }) {
			return link.Anatomy(owner.ID)
		}
	}
	return ""
}

// problems splits the item's findings into the serious ones, shown at the top of the page, and the notes, shown at the bottom.
func (s Subject) problems() (serious, notes []model.Finding) {
	for _, finding := range s.Findings {
		switch {
		case finding.Silenced != "" || finding.Severity == model.Note:
			notes = append(notes, finding)
		case s.Item.Reason == "" || !strings.Contains(finding.Message, s.Item.Reason):
			serious = append(serious, finding)
		}
	}
	return serious, notes
}

func linksWhere(links []index.Link, keep func(model.EdgeType) bool) []index.Link {
	return slices.DeleteFunc(slices.Clone(links), func(l index.Link) bool { return !keep(l.Type) })
}

func isMention(t model.EdgeType) bool { return t == model.Mention }

func isReference(t model.EdgeType) bool { return t != model.Mention }

// isDrawn reports whether a flow shows a link unasked. It leaves out the mentions that are surely no calls.
func isDrawn(l index.Link) bool { return isReference(l.Type) || l.Doubtful }

// fact is one label and value in the list of an item's properties.
type fact struct {
	name   string
	values []string
}

// facts lists the item's effective settings for display, leaving out the settings that have their default value.
func facts(it *model.Item) []fact {
	var all []fact
	add := func(name string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			all = append(all, fact{name, values})
		}
	}
	f := it.Fields
	add("Arguments", f.ArgumentHint)
	add("Model", f.Model)
	add("Effort", f.Effort)
	add("Forks into", display.Either(f.Fork, display.Either(f.Agent == "", "general-purpose", f.Agent), ""))
	add("Pre-approves", f.AllowedTools...)
	if it.Kind != model.Agent { // an agent's page lists its resulting tools instead
		add("Removes", f.DisallowedTools...)
	}
	add("MCP servers", f.MCPServers...)
	add("Paths", f.Paths...)
	add("Memory", f.Memory)
	add("Permissions", f.PermissionMode)
	add("Turn limit", display.Either(f.MaxTurns > 0, strconv.Itoa(f.MaxTurns), ""))
	add("Isolation", f.Isolation)
	add("Shell", f.Shell)
	if h := it.Handler; h != nil {
		add("Event", h.Event)
		add("Matcher", h.Matcher)
		add("Only if", h.If)
		add("Handler", h.Type)
		add("Timeout", display.Either(h.Timeout > 0, strconv.FormatFloat(h.Timeout, 'f', -1, 32)+" s", ""))
	}
	if s := it.Server; s != nil {
		add("Transport", s.Transport)
		add("Variables", s.Env...)
		add("Headers", s.Headers...)
	}
	if m := it.Manifest; m != nil {
		add("Version", m.Version)
		add("Author", m.Author)
		add("Licence", m.License)
		add("Depends on", m.Dependencies...)
	}
	return all
}

func otherKeys(it *model.Item) []model.Key {
	return slices.DeleteFunc(slices.Clone(it.Frontmatter), func(key model.Key) bool { return key.Known })
}

func countKind(refs []model.Ref, kind model.Kind) (count int) {
	for _, ref := range refs {
		if ref.Kind == kind {
			count++
		}
	}
	return count
}
