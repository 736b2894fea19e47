package install

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

// Recipe holds the commands that install a plugin from one marketplace. If the item is itself a marketplace, the commands only add the
// marketplace.
type Recipe struct {
	Marketplace model.Ref  `json:"marketplace"`
	Plugin      *model.Ref `json:"plugin,omitempty"`
	// Local is true if the marketplace can be added only from a local clone of its repository.
	Local bool `json:"local,omitempty"`
	// Notes holds remarks about these install commands for the reader, each as a whole sentence.
	Notes []string `json:"notes,omitempty"`
	// Clone is the git command that clones the marketplace's repository. It is empty if no clone is needed or no command can be given.
	Clone string `json:"clone,omitempty"`
	// Lines holds the commands to type into Claude Code, one at a time.
	Lines []string `json:"lines"`
	// Settings is the JSON for a team's .claude/settings.json. If Local is set, it works only in the marketplace's own repository.
	Settings string `json:"settings"`
	// Dependencies lists the other plugins that are installed together with this plugin, each as "name@marketplace".
	Dependencies []string `json:"dependencies,omitempty"`
}

// marketplaceSource is the "source" object of an entry in Claude Code's extraKnownMarketplaces setting.
type marketplaceSource struct {
	Source string `json:"source"`
	Repo   string `json:"repo,omitempty"`
	URL    string `json:"url,omitempty"`
	Path   string `json:"path,omitempty"`
	Ref    string `json:"ref,omitempty"`
}

// addInstallCommands adds the lines that install a plugin from a marketplace. If plugin is nil, the lines only add the marketplace.
func (g *Guide) addInstallCommands(s *index.Snapshot, offer resolve.Offer, plugin *model.Item) {
	market := offer.Marketplace
	r := Recipe{Marketplace: market.Ref()}
	argument, source := r.marketplaceLocation(Upstream(s, market.Repo), market.Root)
	if !plainName.MatchString(market.Name) || plugin != nil && !plainName.MatchString(offer.Entry) ||
		r.Local && !plainAddress.MatchString(argument) {
		g.addNote("No lines are given, since a name or folder in the marketplace has characters that are not safe to paste.")
		return
	}
	r.Lines = []string{"/plugin marketplace add " + argument}
	var settings struct {
		Markets map[string]map[string]marketplaceSource `json:"extraKnownMarketplaces"`
		Plugins map[string]bool                         `json:"enabledPlugins,omitempty"`
	}
	settings.Markets = map[string]map[string]marketplaceSource{market.Name: {"source": source}}
	if plugin != nil {
		key := offer.Entry + "@" + market.Name
		r.Plugin, r.Lines, settings.Plugins = new(plugin.Ref()), append(r.Lines, "/plugin install "+key), map[string]bool{key: true}
		r.addDependencies(offer)
	}
	if offer.Pin != "" {
		r.Notes = append(r.Notes, "The marketplace installs it at "+offer.Pin+", which may differ from what is shown here.")
	}
	text, _ := json.MarshalIndent(settings, "", "  ") // strings and booleans cannot fail
	r.Settings = string(text)
	if !slices.ContainsFunc(g.Recipes, func(known Recipe) bool { return slices.Equal(known.Lines, r.Lines) }) {
		g.Recipes = append(g.Recipes, r)
	}
}

// marketplaceLocation returns the argument of "/plugin marketplace add" and the source for the settings, for a marketplace in a folder of a
// repository.
func (r *Recipe) marketplaceLocation(up git.Upstream, dir string) (argument string, source marketplaceSource) {
	inRepo, ref := path.Join(up.Folder, dir), cloneableRef(up)
	if !hasShellSafeURL(up) {
		r.Local, r.Notes = true, []string{whyURLIsUnusable(up) + " Start Claude Code at the top of a copy of it."}
		return withDotSlashPrefix(inRepo), marketplaceSource{Source: "directory", Path: withDotSlashPrefix(inRepo)}
	}
	if ref != up.Ref {
		r.Notes = append(r.Notes, "A marketplace cannot be added at a commit, so these lines take the default branch.")
	}
	switch {
	case inRepo != ".":
		clone, folder := gitCloneCommand(up)
		r.Local, r.Clone = true, clone
		r.Notes = append(r.Notes, "The marketplace is not at the top of its repository, so it is added from a clone.")
		return withDotSlashPrefix(path.Join(folder, inRepo)), marketplaceSource{Source: "directory", Path: withDotSlashPrefix(inRepo)}
	case up.GitHub != "":
		return strings.TrimSuffix(up.GitHub+"@"+ref, "@"), marketplaceSource{Source: "github", Repo: up.GitHub, Ref: ref}
	}
	address := strings.TrimRight(up.URL, "/")
	// Without .git, a web address is taken for that of a marketplace.json. Azure DevOps and AWS CodeCommit refuse the suffix.
	refusesSuffix := strings.Contains(address, "/_git/") || strings.Contains(address, "://git-codecommit")
	if strings.HasPrefix(address, "http") && !strings.HasSuffix(address, ".git") && !refusesSuffix {
		address += ".git"
	}
	return strings.TrimSuffix(address+"#"+ref, "#"), marketplaceSource{Source: "git", URL: address, Ref: ref}
}

func (r *Recipe) addDependencies(offer resolve.Offer) {
	market := offer.Marketplace
	for _, dependency := range offer.Dependencies {
		name, from, _ := strings.Cut(dependency, "@")
		if from != "" && from != market.Name {
			r.Notes = append(r.Notes, "Add the marketplace "+from+" first, for the dependency "+name+".")
		} else if !slices.ContainsFunc(market.Manifest.Entries, func(e model.Entry) bool { return e.Name == name }) {
			r.Notes = append(r.Notes, "The marketplace does not offer its dependency "+name+".")
		}
		r.Dependencies = append(r.Dependencies, name+"@"+cmp.Or(from, market.Name))
	}
}
