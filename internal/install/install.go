// Package install tells a reader how to get an item: the lines that install its plugin, or a zip of its files.
package install

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// Guide tells how to install one item. It is empty for a personal item, and for a hook, rule or the like that is in no plugin.
type Guide struct {
	// Notes say what stands in the way, in whole sentences.
	Notes []string `json:"notes,omitempty"`
	// Recipes has one entry for each marketplace that offers the item, the most convenient first.
	Recipes []Recipe `json:"recipes,omitempty"`
	// Trial holds the shell lines that load, for one session, a plugin that no marketplace offers.
	Trial []string `json:"trial,omitempty"`
	// Download is set if the item is available as a zip.
	Download *Download `json:"download,omitempty"`
	// Needs lists what the item calls or preloads that is not installed along with it.
	Needs []Need `json:"needs,omitempty"`
}

// Empty reports whether there is nothing to tell.
func (g Guide) Empty() bool {
	return len(g.Notes)+len(g.Recipes)+len(g.Trial) == 0 && g.Download == nil
}

// Of works out how to get an item. It reads the files of one that comes as a zip.
func Of(s *index.Snapshot, id string) (Guide, error) {
	guide, _, err := guideAndFiles(s, id)
	return guide, err
}

func guideAndFiles(s *index.Snapshot, id string) (Guide, []PackedFile, error) {
	guide, files, err := prepare(s, id)
	if guide.Download != nil || len(guide.Recipes) > 0 {
		guide.Needs = needs(s, s.Item(id), guide.Download == nil)
	}
	return guide, files, err
}

// prepare returns the guide without its needs, and the files of its download.
func prepare(s *index.Snapshot, id string) (guide Guide, files []PackedFile, err error) {
	item, err := s.ItemByID(id)
	if err != nil {
		return guide, nil, err
	}
	if s.Repo(item.Repo).Personal {
		return guide, nil, nil
	}
	if item.Kind == model.Marketplace {
		guide.addMarketplace(s, item)
		return guide, nil, nil
	}
	guide.addPlugin(s, item)
	if len(guide.Recipes) == 0 && item.Kind.Callable() {
		files = guide.addDownload(s, item)
	}
	return guide, files, nil
}

func (g *Guide) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(g.Notes, note) {
		g.Notes = append(g.Notes, note)
	}
}
