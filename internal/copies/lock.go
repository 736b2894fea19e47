package copies

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

// lockName is the file in which the installer "npx skills" records where it took each skill from.
const lockName = "skills-lock.json"

type lockFile struct {
	Skills map[string]lockEntry `json:"skills"`
}

type lockEntry struct {
	// Source is "owner/repo", a URL or a folder. SkillPath is the skill's file there, and may be empty.
	Source     string `json:"source"`
	SourceType string `json:"sourceType"`
	SkillPath  string `json:"skillPath"`
}

// lockEntryOf looks for an installed skill in the lock file beside its assistant's folder, such as .claude or .agents.
// A file that cannot be read names nothing.
func (r *openRepo) lockEntryOf(item *model.Item) lockEntry {
	assistant := path.Dir(path.Dir(path.Dir(item.Path)))
	if item.Kind != model.Skill || assistant == "." || !strings.HasPrefix(path.Base(assistant), ".") {
		return lockEntry{}
	}
	name := path.Join(path.Dir(assistant), lockName)
	lock, known := r.locks[name]
	if !known {
		if real, _, err := r.tree.Resolve(name); err == nil && !r.tree.Excluded(real, false) {
			data, _ := r.tree.Read(real)
			text, _ := source.Text(data)
			_ = json.Unmarshal([]byte(text), &lock)
		}
		r.locks[name] = lock
	}
	if entry, found := lock.Skills[bareName(item)]; found {
		return entry
	}
	return lock.Skills[nameOfFile(item.Path)]
}

// names reports whether the entry gives an item as the source. A repository without a remote is known only by its name.
func (e lockEntry) names(s *index.Snapshot, item *model.Item) bool {
	if e.Source == "" || e.SkillPath != "" && e.SkillPath != item.Path {
		return false
	}
	place, wanted := strings.ToLower(s.Repo(item.Repo).Checkout.Place), strings.ToLower(strings.ReplaceAll(e.Source, `\`, "/"))
	if s.Repo(item.Repo).Checkout.Upstream.URL == "" || e.SourceType == "local" {
		return strings.TrimSuffix(path.Base(wanted), ".git") == strings.ToLower(item.Repo)
	}
	return place == git.PlaceOf(wanted) && place != "" || strings.HasSuffix(place, "/"+wanted)
}
