package drafts

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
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
	if item.Kind == model.Plugin {
		return strings.HasPrefix(o.name, item.Name+":")
	}
	return kind.Callable() && kind.Namespace() == item.Kind.Namespace() && index.AnswersTo(item, o.name)
}

// describeBuiltinClash says what Claude Code itself provides under a name, or returns "".
func describeBuiltinClash(kind model.Kind, name string) string {
	switch taken := vocab.BuiltinOf(kind, name); {
	case taken == vocab.BuiltinAgent && vocab.Agents.Has(name): // only the exact spelling replaces it
		return name + " is a built-in agent, which this one would replace."
	case taken == vocab.BundledSkill:
		return "/" + name + " is a skill that comes with Claude Code, which this one would replace."
	case taken == vocab.BuiltinCommand, taken == vocab.BuiltinCommandAlias:
		return "/" + name + " is a built-in command."
	}
	return ""
}
