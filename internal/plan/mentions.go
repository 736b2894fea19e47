package plan

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/impact"
)

// breakable holds the uses of a name that removing its item may break.
var breakable = []impact.Use{impact.Call, impact.MayCall, impact.Declared, impact.Named}

// withMentions returns a copy of some actions, each with the lines that name what it removes. It searches the files, which Of
// does not, and keeps nothing, since a script can change while the snapshot stays the same.
func withMentions(s *index.Snapshot, actions []Action) []Action {
	var removed []*model.Item
	for _, action := range actions {
		removed = append(removed, action.removes...)
	}
	if removed == nil {
		return actions
	}
	actions, found := slices.Clone(actions), impact.Search(s, removed)
	for i := range actions {
		action := &actions[i]
		var unread []model.Unread
		for _, item := range action.removes {
			unread = append(unread, found[item.ID].Unread...)
			for _, line := range found[item.ID].Lines {
				mention := Evidence{Repo: line.Repo, Path: line.Path, Line: line.Line, Text: fmt.Sprintf("It names %s.", item.Name)}
				if line.Item != nil {
					mention.Item = line.Item.ID
				}
				goesToo := slices.ContainsFunc(action.removes, func(other *model.Item) bool { return other.ID == mention.Item })
				if slices.Contains(breakable, line.Use) && !goesToo {
					action.Mentions = append(action.Mentions, mention)
				}
			}
		}
		if len(action.Mentions) > 0 {
			action.Why += fmt.Sprintf(" First check %s with the name of what you remove.", display.Counted(len(action.Mentions), "line"))
		}
		if count := len(distinct(unread)); count > 0 {
			action.Why += fmt.Sprintf(" %s could not be searched for callers.", display.Counted(count, "place"))
		}
	}
	return actions
}
