package reading

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

// candidateSettings holds the settings for reading what someone else offers for installing.
type candidateSettings struct {
	// manifest, if set, supplies the plugin.json that a plugin may leave out.
	manifest *source.Overlay
}

// Candidate reads a folder that is offered for installing. Installing copies every file, so neither a .skillatlas.yaml nor a .gitignore
// hides any. A folder with parts that only a plugin can have is read as a plugin, even without a manifest.
func Candidate(name, dir string) (*Repo, error) {
	tree, err := source.Open(dir)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	holds := func(names string) bool {
		return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return !tree.Missing(name) })
	}
	o := Origin{Source: source.Source{Name: name, Dir: dir}, candidate: &candidateSettings{}}
	if !holds(".claude-plugin/plugin.json .claude-plugin/marketplace.json") &&
		(holds("hooks/hooks.json .lsp.json monitors/monitors.json") || holds("bin settings.json") && holds("skills commands agents")) {
		manifest, _ := json.Marshal(map[string]string{"name": strings.Join(strings.Fields(name), "-")})
		files := map[string]source.OverlayFile{".claude-plugin/plugin.json": {Mode: 0o644, Data: manifest}}
		o.candidate.manifest = source.NewOverlay(nil, files)
	}
	r := o.Unread()
	r.Pending = false
	r.Content, _, err = o.readContent(nil, resolve.Supply{}, source.Earlier{})
	return r, err
}

// IsCandidate reports whether the function Candidate read the repository.
func (o Origin) IsCandidate() bool { return o.candidate != nil }
