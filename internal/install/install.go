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
	// Notes lists the obstacles to installing the item, each as a whole sentence.
	Notes []string `json:"notes,omitempty"`
	// Recipes holds the install commands for each marketplace that offers the item, the most convenient marketplace first.
	Recipes []Recipe `json:"recipes,omitempty"`
	// Trial holds the shell commands that load the item's plugin for a single session. It is used if no marketplace offers the plugin.
	Trial []string `json:"trial,omitempty"`
	// Download is set if the item is available as a zip.
	Download *Download `json:"download,omitempty"`
	// Needs lists what the item calls or preloads that is not installed along with it.
	Needs []Need `json:"needs,omitempty"`
}

// Empty reports whether the guide has no installation instructions or notes.
func (g Guide) Empty() bool {
	return len(g.Notes)+len(g.Recipes)+len(g.Trial) == 0 && g.Download == nil
}

// Of returns the instructions for installing an item. If the item is offered as a zip, Of reads the item's files.
func Of(s *index.Snapshot, id string) (Guide, error) {
	packer := NewPacker(s)
	defer packer.Close()
	guide, _, err := packer.buildGuideAndFiles(id)
	return guide, err
}

func (k *Packer) buildGuideAndFiles(id string) (Guide, []PackedFile, error) {
	guide, files, err := k.buildGuideWithoutDependencies(id)
	if guide.Download != nil || len(guide.Recipes) > 0 {
		guide.Needs = findDependencies(k.s, k.s.Item(id), guide.Download == nil)
	}
	return guide, files, err
}

// buildGuideWithoutDependencies returns an item's install guide without the list of dependencies, and the files that go into the item's
// zip.
func (k *Packer) buildGuideWithoutDependencies(id string) (guide Guide, files []PackedFile, err error) {
	s := k.s
	item, err := s.ItemByID(id)
	if err != nil {
		return guide, nil, err
	}
	if s.Repo(item.Repo).Personal {
		return guide, nil, nil
	}
	if item.Kind == model.Marketplace {
		guide.addMarketplaceInstructions(s, item)
		return guide, nil, nil
	}
	guide.addPluginInstructions(s, item)
	if len(guide.Recipes) == 0 && item.Kind.Callable() {
		files = guide.addDownload(k, item)
	}
	return guide, files, nil
}

func (g *Guide) addNote(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(g.Notes, note) {
		g.Notes = append(g.Notes, note)
	}
}
