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

// Recipe installs a plugin from one marketplace. For a marketplace itself, it only adds that.
type Recipe struct {
	Marketplace model.Ref  `json:"marketplace"`
	Plugin      *model.Ref `json:"plugin,omitempty"`
	// Local is set where the marketplace can be added only from a copy of its repository.
	Local bool `json:"local,omitempty"`
	// Notes are whole sentences.
	Notes []string `json:"notes,omitempty"`
	// Clone is the shell line that makes that copy, if there is one to give.
	Clone string `json:"clone,omitempty"`
	// Lines are typed into Claude Code, one at a time.
	Lines []string `json:"lines"`
	// Settings is the JSON for a team's .claude/settings.json. If Local is set, it works only in the marketplace's own repository.
	Settings string `json:"settings"`
	// Dependencies are the plugins that it brings, each as "name@marketplace".
	Dependencies []string `json:"dependencies,omitempty"`
}

// marketSource is a source in extraKnownMarketplaces.
type marketSource struct {
	Source string `json:"source"`
	Repo   string `json:"repo,omitempty"`
	URL    string `json:"url,omitempty"`
	Path   string `json:"path,omitempty"`
	Ref    string `json:"ref,omitempty"`
}

// addRecipe adds the lines that install a plugin from a marketplace. If plugin is nil, the lines only add the marketplace.
func (g *Guide) addRecipe(s *index.Snapshot, offer resolve.Offer, plugin *model.Item) {
	market := offer.Marketplace
	r := Recipe{Marketplace: market.Ref()}
	argument, source := r.locate(Upstream(s, market.Repo), market.Root)
	if !plainName.MatchString(market.Name) || plugin != nil && !plainName.MatchString(offer.Entry) ||
		r.Local && !plainAddress.MatchString(argument) {
		g.note("No lines are given, since a name or folder in the marketplace has characters that are not safe to paste.")
		return
	}
	r.Lines = []string{"/plugin marketplace add " + argument}
	var settings struct {
		Markets map[string]map[string]marketSource `json:"extraKnownMarketplaces"`
		Plugins map[string]bool                    `json:"enabledPlugins,omitempty"`
	}
	settings.Markets = map[string]map[string]marketSource{market.Name: {"source": source}}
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

// locate returns the argument of "/plugin marketplace add" and the source for the settings, for a marketplace in a folder of a repository.
func (r *Recipe) locate(up git.Upstream, dir string) (argument string, source marketSource) {
	inRepo, ref := path.Join(up.Folder, dir), branch(up)
	if !hasAddress(up) {
		r.Local, r.Notes = true, []string{whyNoAddress(up) + " Start Claude Code at the top of a copy of it."}
		return relative(inRepo), marketSource{Source: "directory", Path: relative(inRepo)}
	}
	if ref != up.Ref {
		r.Notes = append(r.Notes, "A marketplace cannot be added at a commit, so these lines take the default branch.")
	}
	switch {
	case inRepo != ".":
		clone, folder := cloneLine(up)
		r.Local, r.Clone = true, clone
		r.Notes = append(r.Notes, "The marketplace is not at the top of its repository, so it is added from a clone.")
		return relative(path.Join(folder, inRepo)), marketSource{Source: "directory", Path: relative(inRepo)}
	case up.GitHub != "":
		return strings.TrimSuffix(up.GitHub+"@"+ref, "@"), marketSource{Source: "github", Repo: up.GitHub, Ref: ref}
	}
	address := strings.TrimRight(up.URL, "/")
	// Without .git, a web address is taken for that of a marketplace.json. Azure DevOps and AWS CodeCommit refuse the suffix.
	refusesSuffix := strings.Contains(address, "/_git/") || strings.Contains(address, "://git-codecommit")
	if strings.HasPrefix(address, "http") && !strings.HasSuffix(address, ".git") && !refusesSuffix {
		address += ".git"
	}
	return strings.TrimSuffix(address+"#"+ref, "#"), marketSource{Source: "git", URL: address, Ref: ref}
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
