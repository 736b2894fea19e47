package drafts

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// takenShown limits the length of Outcome.Taken, since every repository may have a CLAUDE.md that the starter file would overwrite.
const takenShown = 5

// FindTaken records the existing items that the starter files would overwrite, or that already have the new extension's name.
func (o *Outcome) FindTaken(items []*model.Item) {
	for _, item := range items {
		sameFile := func(ref model.Ref) bool { return ref.Repo == item.Repo && ref.Path == item.Path }
		if len(o.Taken) < takenShown && (o.wouldOverwriteItem(item) || o.hasSameNameAs(item)) && !slices.ContainsFunc(o.Taken, sameFile) {
			o.Taken = append(o.Taken, item.Ref())
		}
	}
}

func (o *Outcome) wouldOverwriteItem(item *model.Item) bool {
	return slices.ContainsFunc(o.Files, func(file File) bool {
		return file.Path == item.Path ||
			slices.ContainsFunc(item.Placements, func(p model.Placement) bool { return p.Path == file.Path }) ||
			item.Handler != nil && slices.Contains(item.Handler.Scripts, model.Script{Path: file.Path})
	})
}

// hasSameNameAs reports whether an item has the starter's name. Agents have one namespace, and skills and commands share another.
func (o *Outcome) hasSameNameAs(item *model.Item) bool {
	kind := model.Kind(o.Kind)
	return item.Name == o.name && kind.Callable() && item.Kind.Callable() && (kind == model.Agent) == (item.Kind == model.Agent)
}
