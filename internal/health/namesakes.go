package health

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// Namesake is another item with the same name.
type Namesake struct {
	model.Ref
	// Outcome says which of the two the name runs, or that this is not known. Backticks mark code.
	Outcome string `json:"outcome"`
}

// slashNamesakes holds, by name, the skills and commands that load in a session, and the skills that load later from its subfolders.
type slashNamesakes struct {
	dir           string
	loaded, below map[string][]*model.Member
}

func findSlashNamesakes(s *index.Snapshot, context *model.Context, below []index.Part) slashNamesakes {
	n := slashNamesakes{context.Dir, map[string][]*model.Member{}, map[string][]*model.Member{}}
	for member := range context.All() {
		if context.Type != model.CollectionContext && member.Item.Kind.Namespace() == model.Skill && member.Status.Usable() {
			n.loaded[member.Name] = append(n.loaded[member.Name], member)
		}
	}
	for _, part := range below {
		members := s.Context(part.Context).Members
		for i := range members {
			if member := &members[i]; member.Context == part.Context && member.Item.Kind == model.Skill && member.Status.Usable() {
				n.below[member.Name] = append(n.below[member.Name], member)
			}
		}
	}
	return n
}

// of lists the skills and commands that share a member's name although neither keeps the other from loading.
func (n slashNamesakes) of(member *model.Member) (all []Namesake) {
	loaded := n.loaded[member.Name]
	if len(loaded) == 0 || member.Item.Kind.Namespace() != model.Skill || !member.Status.Usable() {
		return nil
	}
	for _, other := range loaded {
		if other.Item != member.Item {
			all = append(all, Namesake{index.MemberRef(other),
				fmt.Sprintf("Both load here, and it is not documented which one `/%s` runs.", member.Name)})
		}
	}
	for _, other := range n.below[member.Name] {
		if other.Item == member.Item {
			continue
		}
		outcome := fmt.Sprintf("That one loads once Claude works in its folder, as `/%s:%s`.",
			strings.TrimPrefix(other.Root, n.dir+"/"), other.Name)
		if len(loaded) == 1 {
			outcome += fmt.Sprintf(" `/%s` runs this one.", member.Name)
		}
		all = append(all, Namesake{index.MemberRef(other), outcome})
	}
	return all
}

// isTie reports whether two items with one name come from the same place, so that it is arbitrary which of them loads.
func isTie(loser *model.Member) bool { return strings.HasSuffix(loser.Reason, model.TiedName) }
