package index

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/skillatlas/skillatlas/index/internal/discover"
	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/redact"
	"github.com/skillatlas/skillatlas/index/internal/source"
	"github.com/skillatlas/skillatlas/index/model"
)

// Find returns the one item that an id, a name or a path stands for. Where a
// name has several, the one that loads most surely wins; a tie is an error
// that lists them. repo may be empty.
func (s *Snapshot) Find(key, repo string) (*model.Item, error) {
	if item := s.items[key]; item != nil {
		return item, nil
	}
	statuses := model.Statuses()
	name := strings.TrimPrefix(strings.TrimPrefix(key, "/"), "@agent-")
	var best []*model.Item
	bestRank := 0
	for _, item := range s.Items {
		rank := slices.Index(statuses, item.Status)
		if !item.Kind.Callable() {
			rank += len(statuses)
		}
		switch {
		case !allows(repo, item.Repo):
			continue
		case item.Name == name || s.isAt(item, filepath.ToSlash(key)):
		case slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Name == name || slices.Contains(p.Aliases, name) }):
			rank += len(statuses)
		default:
			continue
		}
		if best == nil || rank < bestRank {
			best, bestRank = nil, rank
		}
		if rank == bestRank {
			best = append(best, item)
		}
	}
	if best == nil {
		return nil, notFound("no item has the id, name or path %q%s", model.Shorten(key, 80), s.didYouMean(name))
	}
	return only(best, key)
}

func (s *Snapshot) didYouMean(name string) string {
	const mostEdits = 2
	suggestion, fewest := "", mostEdits+1
	for _, item := range s.Items {
		if gap := len(item.Name) - len(name); gap >= -mostEdits && gap <= mostEdits {
			if edits := levenshtein.ComputeDistance(name, item.Name); edits < fewest && edits*2 < len(name) {
				suggestion, fewest = fmt.Sprintf("; did you mean %s?", item.Name), edits
			}
		}
	}
	return suggestion
}

func only(items []*model.Item, key string) (*model.Item, error) {
	const listed = 10
	if len(items) == 1 {
		return items[0], nil
	}
	var choices strings.Builder
	for _, item := range items[:min(len(items), listed)] {
		fmt.Fprintf(&choices, "\n  %s  %s/%s", item.ID, item.Repo, item.Path)
	}
	return nil, invalid("%d items answer to %q; give one's id or path:%s", len(items), key, choices.String())
}

// isAt reports whether a path, from the repository's top or above, is the item's.
func (s *Snapshot) isAt(item *model.Item, name string) bool {
	above, found := strings.CutSuffix(name, item.Path)
	return found && (above == "" || above == "./" || above == item.Repo+"/" || above == filepath.ToSlash(s.repos[item.Repo].Dir)+"/")
}

func (s *Snapshot) item(id string) (*model.Item, error) {
	if item := s.items[id]; item != nil {
		return item, nil
	}
	return nil, notFound("no item has the id %q; its file may have been moved or deleted", model.Shorten(id, 80))
}

// Detail gathers all that concerns one item.
func (s *Snapshot) Detail(id string) (model.Detail, error) {
	item, err := s.item(id)
	if err != nil {
		return model.Detail{}, err
	}
	d := model.Detail{
		Item: item, Out: []model.Link{}, In: []model.Link{}, Rivals: s.rivals(id), Findings: []model.Finding{},
		Broad: s.analysis.Broad[id], Family: s.families[id],
	}
	for _, edge := range s.graph.Out(id) {
		d.Out = append(d.Out, model.Link{Edge: edge, Other: s.ref(edge.To)})
	}
	for _, edge := range s.graph.In(id) {
		d.In = append(d.In, model.Link{Edge: edge, Other: s.ref(edge.From)})
	}
	for _, finding := range s.repos[item.Repo].findings {
		if finding.Item == id || finding.Item == "" && finding.Path == item.Path {
			d.Findings = append(d.Findings, finding)
		}
	}
	slices.SortStableFunc(d.Findings, worstFirst)
	if d.Family != nil {
		for _, member := range d.Family.Members {
			if member != id {
				d.Copies = append(d.Copies, *s.ref(member))
			}
		}
	}
	s.addSurroundings(&d)
	return d, nil
}

func (s *Snapshot) addSurroundings(d *model.Detail) {
	item := d.Item
	if context := s.contexts[item.Placements[0].Context]; context != nil {
		for _, member := range context.Members {
			switch {
			case member.Item == item:
				d.Winner = s.ref(member.Winner)
			case item.Kind == model.Plugin:
				d.Contents = append(d.Contents, member.Item.Ref())
			case member.Item.Kind == model.Plugin && context.Type == model.PluginContext:
				d.Parent = new(member.Item.Ref())
			}
		}
	}
	if item.Handler != nil && item.Handler.Owner != "" {
		d.Parent = s.ref(item.Handler.Owner)
	}
	if item.Server != nil && item.Server.Owner != "" {
		d.Parent = s.ref(item.Server.Owner)
	}
}

// ItemAt returns the first item that a repository's file holds, or nil.
func (s *Snapshot) ItemAt(repo, file string) *model.Item {
	if r := s.repos[repo]; r != nil {
		items := r.catalog.Items
		if at, found := slices.BinarySearchFunc(items, file, func(it *model.Item, file string) int { return strings.Compare(it.Path, file) }); found {
			return items[at]
		}
	}
	return nil
}

// ReadFile returns the masked text of an item's own file (the default), one of
// its supporting files or its script. No other path of the repository can be read through it.
func (s *Snapshot) ReadFile(id, name string) (string, error) {
	item, err := s.item(id)
	if err != nil {
		return "", err
	}
	at := slices.IndexFunc(item.Files, func(file model.File) bool { return file.Path == name })
	isScript := item.Handler != nil && slices.Contains(item.Handler.Scripts, model.Script{Path: name})
	switch {
	case name == "" || name == item.Path:
		return item.Source, nil
	case at >= 0 && item.Files[at].Text != "":
		return item.Files[at].Text, nil
	case at < 0 && !isScript:
		return "", notFound("%s has no file %q", item.Name, model.Shorten(name, 200))
	}
	text, err := s.repos[item.Repo].readText(name)
	if err != nil {
		return "", invalid("%s is not shown: %v", path.Base(name), err)
	}
	return text, nil
}

func (r *repo) readText(name string) (string, error) {
	tree, err := source.Open(r.origin.Dir)
	if err != nil {
		return "", source.Cause(err)
	}
	defer tree.Close()
	tree.Hide(r.config.Exclude, r.origin.hideLocal)
	real, _, err := tree.Resolve(name)
	if err != nil {
		return "", err
	}
	if tree.Excluded(real, false) {
		return "", errors.New("it is excluded")
	}
	// A settings file has been masked by its structure, which finds more.
	if masked, known := r.catalog.Sources[real]; known {
		return masked, nil
	}
	text, err := discover.ReadText(tree, real, new(fault.List))
	mode := redact.Prose
	if slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".ini", ".env", ".cfg", ".conf", ".properties"}, path.Ext(real)) {
		mode = redact.Config
	}
	return redact.Text(text, mode), err
}
