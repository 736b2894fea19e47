package index

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Find returns the single item with the given id, name or path. If several items share the name, the item that Claude
// Code is most certain to load wins, and a tie is an error that lists the items. An empty repo means any repository.
func (s *Snapshot) Find(key, repo string) (*model.Item, error) {
	if err := s.CheckRepo(repo); err != nil {
		return nil, err
	}
	if item := s.Item(key); item != nil {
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
		case !question.Allows(repo, item.Repo):
			continue
		case item.Name == name || s.IsAt(item, filepath.ToSlash(key)):
		case AnswersTo(item, name):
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
		return nil, question.NotFound("no item has the id, name or path %q%s", model.Shorten(key, 80), suggestSimilarName(s, name))
	}
	return requireSingleItem(best, key)
}

func suggestSimilarName(s *Snapshot, name string) string {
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

func requireSingleItem(items []*model.Item, key string) (*model.Item, error) {
	const listed = 10
	if len(items) == 1 {
		return items[0], nil
	}
	var choices strings.Builder
	for _, item := range items[:min(len(items), listed)] {
		fmt.Fprintf(&choices, "\n  %s  %s/%s", item.ID, item.Repo, item.Path)
	}
	return nil, question.Invalid("%d items answer to %q; give one's id or path:%s", len(items), key, choices.String())
}
