package drafts

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// DraftAt starts a draft with the kind and name that its absolute path implies.
func DraftAt(file string) Draft {
	draft := Draft{File: file}
	switch folders := strings.Split(filepath.ToSlash(filepath.Dir(file)), "/"); {
	case filepath.Base(file) == "SKILL.md":
		draft.Kind, draft.Name = model.Skill, folders[len(folders)-1]
	case folders[len(folders)-1] == "commands":
		draft.Kind, draft.Name = model.Command, strings.TrimSuffix(filepath.Base(file), ".md")
	case slices.Contains(folders[max(0, len(folders)-2):], "agents"):
		draft.Kind = model.Agent
	}
	return draft
}
