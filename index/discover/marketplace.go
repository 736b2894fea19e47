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

// offer is a marketplace entry whose files are in the tree.
type offer struct {
	market *Site
	index  int
	entry  *parse.Node
	// sharesRoot is set when its folder is the marketplace's own.
	sharesRoot bool
	// refused says why nothing can be installed from it, or is "".
	refused string
}

func (o offer) name() string { return o.entry.Get("name").Text() }

func (o offer) file() location { return location{path: o.market.Path, real: o.market.Real} }

// conflicts tells whether the entry would make a plugin that has a manifest fail.
func (o offer) conflicts() bool {
	return o.entry.Get("strict").Text() == "false" && slices.ContainsFunc(o.entry.Keys(), vocab.EntryComponents.Has)
}

func (s *scanner) scanMarketplace(dir string) {
	file, found := s.file(realFolder(dir), ".claude-plugin/marketplace.json")
	if !found {
		return
	}
	parsed := s.readJSON(file, fault.InvalidManifest, "the marketplace cannot be added")
	market := s.add(model.Marketplace, s.collection(dir), file, parsed.Root.Get("name").Text())
	market.Node, market.Verdict = parsed.Root, rejected(parsed)
	if parsed.Err == nil {
		if why := s.validate(declaration{file, parsed.Root}, vocab.Marketplace, "", "The marketplace cannot be added"); why != "" {
			market.Verdict = ignored("", "It cannot be added: "+why+".", "Correct that key.")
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
		o := offer{market: market, index: i, entry: entry}
		o.refused = s.validate(declaration{file, entry}, vocab.MarketplaceEntry, o.name(), cmp.Or(o.name(), "This entry")+" cannot be installed")
		if o.name() == "" {
			continue
		}
		if line, taken := firstLine[o.name()]; taken {
			o.refused = fmt.Sprintf("the entry on line %d has the same name", line)
			s.Faults.AddAbout(fault.InvalidManifest, o.name()+" name", file.real, entry.Line,
				"Only one %s can be installed: %s.", o.name(), o.refused)
		} else {
			firstLine[o.name()] = entry.Line
		}
		if home, local := s.entryFolder(dir, o); local {
			o.sharesRoot = home.real == dir
			s.offers[home.real] = append(s.offers[home.real], o)
		}
	}
}

// checkMarketplaceName reports a reserved name as doubtful and not as invalid, since the marketplace may be published at an
// address that is allowed to use it. A name that no address may use is invalid.
func (s *scanner) checkMarketplaceName(market *Site) {
	name, owner := strings.ToLower(market.Name), market.Node.Get("owner")
	byAnthropic := strings.Contains(strings.ToLower(owner.Get("name").Text()+owner.Get("email").Text()), "anthropic")
	refuse := func(why string) {
		s.Faults.AddAbout(fault.InvalidManifest, "name", market.Real, market.Node.Get("name").Line,
			"The marketplace cannot be added: the name %s %s.", market.Name, why)
		market.Verdict = ignored("", "It cannot be added: its name "+why+".", "Rename it.")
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

func (s *scanner) entryFolder(dir string, o offer) (location, bool) {
	from := o.entry.Get("source")
	if from == nil || !from.Quoted {
		return location{}, false
	}
	complain := func(format string, args ...any) {
		s.Faults.AddAbout(fault.InvalidManifest, o.name(), o.market.Real, from.Line, format, args...)
	}
	relative := from.Text()
	if relative != "." && !strings.HasPrefix(relative, "./") && !strings.HasPrefix(relative, "..") {
		pluginRoot := o.market.Node.Get("metadata").Get("pluginRoot").Text()
		if pluginRoot == "" || strings.Contains(relative, "/") {
			complain("The source of %s must start with ./ to be read as a folder.", o.name())
		}
		relative = path.Join(pluginRoot, relative)
	}
	if !filepath.IsLocal(relative) {
		complain("The source of %s lies outside the marketplace, so it cannot be installed.", o.name())
		return location{}, false
	}
	if folder := path.Join(dir, relative); s.tree.Unfetched(folder) {
		o.market.Unfetched[o.name()] = folder
		return location{}, false
	}
	home, found := s.folder(realFolder(dir), relative)
	if !found && !s.exists(dir, relative) {
		complain("The folder %s does not exist, so %s cannot be installed.", relative, o.name())
	}
	return home, found
}

// exists reports whether a path is there, even if it is excluded from indexing or lies in a submodule that was not fetched.
func (s *scanner) exists(dir, relative string) bool {
	name := path.Join(dir, relative)
	return !s.tree.Missing(name) || s.tree.Unfetched(name)
}
