package discover

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/model"
)

// offer is a marketplace entry whose files are in the tree.
type offer struct {
	market *Site
	index  int
	entry  *parse.Node
	// sharesRoot is set when its folder is the marketplace's own.
	sharesRoot bool
}

func (o offer) name() string { return o.entry.Get("name").Text() }

func (o offer) file() location { return location{path: o.market.Path, real: o.market.Real} }

func (o offer) hasComponents() bool {
	for _, key := range []string{"skills", "commands", "agents", "hooks", "mcpServers", "outputStyles", "workflows"} {
		if o.entry.Get(key) != nil {
			return true
		}
	}
	return false
}

func (s *scanner) scanMarketplace(dir string) {
	file, found := s.file(realFolder(dir), ".claude-plugin/marketplace.json")
	if !found {
		return
	}
	parsed := s.readJSON(file, fault.InvalidManifest, "the marketplace cannot be added")
	market := s.add(model.Marketplace, s.collection(dir), file, parsed.Root.Get("name").Text())
	market.Node, market.Verdict = parsed.Root, rejected(parsed)
	for _, key := range []string{"name", "owner", "plugins"} {
		if parsed.Err == nil && parsed.Root.Get(key) == nil {
			s.Faults.AddAbout(fault.InvalidManifest, key, file.real, 1, "A marketplace needs %q, and cannot be added without it.", key)
			market.Verdict = ignored("", "It lacks the required key "+key+".", "Add it.")
		}
	}
	entries := parsed.Root.Get("plugins").Items()
	market.Offers = make([]*Site, len(entries))
	for i, entry := range entries {
		if home, local := s.entryFolder(dir, market, entry); local {
			s.offers[home.real] = append(s.offers[home.real], offer{market, i, entry, home.real == dir})
		}
	}
}

func (s *scanner) entryFolder(dir string, market *Site, entry *parse.Node) (location, bool) {
	name, from := entry.Get("name").Text(), entry.Get("source")
	if name == "" || from == nil {
		s.Faults.Add(fault.InvalidManifest, market.Real, entry.Line,
			"A marketplace entry needs a name and a source, so this one is skipped.")
		return location{}, false
	}
	if !from.Is(parse.Scalar) {
		return location{}, false
	}
	relative := from.Text()
	pluginRoot := market.Node.Get("metadata").Get("pluginRoot").Text()
	if !strings.HasPrefix(relative, ".") {
		if pluginRoot == "" {
			s.Faults.AddAbout(fault.InvalidManifest, name, market.Real, from.Line,
				"The source of %s must start with ./ to be read as a folder.", name)
		}
		relative = path.Join(pluginRoot, relative)
	}
	if !filepath.IsLocal(relative) {
		s.Faults.AddAbout(fault.InvalidManifest, name, market.Real, from.Line,
			"The source of %s lies outside the marketplace, so it cannot be installed.", name)
		return location{}, false
	}
	home, found := s.folder(realFolder(dir), relative)
	if !found && !s.exists(dir, relative) {
		s.Faults.AddAbout(fault.InvalidManifest, name, market.Real, from.Line,
			"The folder %s does not exist, so %s cannot be installed.", relative, name)
	}
	return home, found
}

// exists tells a path that is missing from one that is merely excluded.
func (s *scanner) exists(dir, relative string) bool {
	return !s.tree.Missing(path.Join(dir, relative))
}
