package discover

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// marketplaceEntry is a marketplace's entry for a plugin whose files are in this repository.
type marketplaceEntry struct {
	market *Site
	index  int
	entry  *parse.Node
	// sharesRoot is true if the plugin's folder is the same as the marketplace's folder.
	sharesRoot bool
	// refused says why the plugin cannot be installed from this marketplace entry, or is "".
	refused string
}

func (o marketplaceEntry) pluginName() string { return o.entry.Get("name").Text() }

func (o marketplaceEntry) marketplaceFile() resolvedPath {
	return resolvedPath{path: o.market.Path, real: o.market.Real}
}

// conflictsWithManifest reports whether this marketplace entry would make the plugin fail to load if the plugin also has a plugin.json.
func (o marketplaceEntry) conflictsWithManifest() bool {
	return o.entry.Get("strict").Text() == "false" && slices.ContainsFunc(o.entry.Keys(), vocab.EntryComponents.Has)
}

func (s *extensionScanner) scanMarketplace(dir string) {
	file, found := s.findFile(resolvedPathOfRealDir(dir), ".claude-plugin/marketplace.json")
	if !found {
		return
	}
	parsed := s.readJSON(file, fault.InvalidManifest, "the marketplace cannot be added")
	market := s.addExtensionSite(model.Marketplace, s.findOrAddCollection(dir), file, parsed.Root.Get("name").Text())
	market.Node, market.Verdict = parsed.Root, verdictForInvalidJSON(parsed)
	if parsed.Err == nil {
		if why := s.validateAgainstSchema(pluginDeclaration{file, parsed.Root}, vocab.Marketplace, "",
			"The marketplace cannot be added"); why != "" {
			market.Verdict = notLoadedVerdict("", "It cannot be added: "+why+".", "Correct that key.")
		}
		s.checkMarketplaceName(market)
	}
	entries := parsed.Root.Get("plugins").Items()
	market.Offers, market.Unfetched = make([]*Site, len(entries)), map[string]string{}
	if !parsed.Root.Get("plugins").Is(parse.List) {
		return
	}
	firstLine := map[string]int{}
	for i, entry := range entries {
		o := marketplaceEntry{market: market, index: i, entry: entry}
		o.refused = s.validateAgainstSchema(pluginDeclaration{file, entry}, vocab.MarketplaceEntry, o.pluginName(),
			cmp.Or(o.pluginName(), "This entry")+" cannot be installed")
		if o.pluginName() == "" {
			continue
		}
		if line, taken := firstLine[o.pluginName()]; taken {
			o.refused = fmt.Sprintf("the entry on line %d has the same name", line)
			s.Faults.AddAbout(fault.InvalidManifest, o.pluginName()+" name", file.real, entry.Line,
				"Only one %s can be installed: %s.", o.pluginName(), o.refused)
		} else {
			firstLine[o.pluginName()] = entry.Line
		}
		if home, local := s.findPluginFolderOfEntry(dir, o); local {
			o.sharesRoot = home.real == dir
			s.offers[home.real] = append(s.offers[home.real], o)
		}
	}
}

// checkMarketplaceName reports a reserved name as doubtful and not as invalid, since the marketplace may be published at an
// address that is allowed to use it. A name that no address may use is invalid.
func (s *extensionScanner) checkMarketplaceName(market *Site) {
	name, owner := strings.ToLower(market.Name), market.Node.Get("owner")
	byAnthropic := strings.Contains(strings.ToLower(owner.Get("name").Text()+owner.Get("email").Text()), "anthropic")
	refuse := func(why string) {
		s.Faults.AddAbout(fault.InvalidManifest, "name", market.Real, market.Node.Get("name").Line,
			"The marketplace cannot be added: the name %s %s.", market.Name, why)
		market.Verdict = notLoadedVerdict("", "It cannot be added: its name "+why+".", "Rename it.")
	}
	switch {
	case strings.Contains(market.Name, redact.Mask):
	case vocab.ReservedMarketplaces.Has(name) || vocab.AnthropicMarketplaces.Has(name) && !byAnthropic:
		s.Faults.AddAbout(fault.DoubtfulManifest, "name", market.Real, market.Node.Get("name").Line,
			"The name %s is reserved, so the marketplace cannot be added unless it is Anthropic's own.", market.Name)
	case vocab.OfficialSounding.MatchString(name) && !byAnthropic:
		refuse("could pass for one of Anthropic's")
	case strings.Contains(name, ".."), strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }):
		refuse("holds two dots in a row or a character beyond ASCII")
	}
}

func (s *extensionScanner) findPluginFolderOfEntry(dir string, o marketplaceEntry) (resolvedPath, bool) {
	from := o.entry.Get("source")
	if from == nil || !from.Quoted {
		return resolvedPath{}, false
	}
	complain := func(format string, args ...any) {
		s.Faults.AddAbout(fault.InvalidManifest, o.pluginName(), o.market.Real, from.Line, format, args...)
	}
	relative := from.Text()
	if relative != "." && !strings.HasPrefix(relative, "./") && !strings.HasPrefix(relative, "..") {
		pluginRoot := o.market.Node.Get("metadata").Get("pluginRoot").Text()
		if pluginRoot == "" || strings.Contains(relative, "/") {
			complain("The source of %s must start with ./ to be read as a folder.", o.pluginName())
		}
		relative = path.Join(pluginRoot, relative)
	}
	if !filepath.IsLocal(relative) {
		complain("The source of %s lies outside the marketplace, so it cannot be installed.", o.pluginName())
		return resolvedPath{}, false
	}
	if folder := path.Join(dir, relative); s.tree.Unfetched(folder) {
		o.market.Unfetched[o.pluginName()] = folder
		return resolvedPath{}, false
	}
	home, found := s.findFolder(resolvedPathOfRealDir(dir), relative)
	if !found && !s.pathExists(dir, relative) {
		complain("The folder %s does not exist, so %s cannot be installed.", relative, o.pluginName())
	}
	return home, found
}

// pathExists reports whether a path is there, even if it is excluded from indexing or lies in a submodule that was not fetched.
func (s *extensionScanner) pathExists(dir, relative string) bool {
	name := path.Join(dir, relative)
	return !s.tree.Missing(name) || s.tree.Unfetched(name)
}
