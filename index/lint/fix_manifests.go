package lint

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/vocab"
)

func fixManifest(x *fixer) error {
	dir := path.Dir(path.Dir(x.Path))
	return x.rewriteJSON(x.Path, func(t jsonText, root *parse.Node) jsonText {
		if path.Base(x.Path) != "marketplace.json" {
			return x.mendValues(t, root, vocab.PluginManifest, dir)
		}
		entries := root.Get("plugins").Items()
		for i, entry := range slices.Backward(entries) {
			if entry.Line <= x.Line && (i+1 == len(entries) || x.Line <= entries[i+1].Line) {
				t = x.mendMarketplaceEntry(t, entry, dir, root.Get("metadata").Get("pluginRoot").Text())
			}
		}
		root, _ = parse.PlainJSON(string(t))
		return x.mendValues(t, root, vocab.Marketplace, dir)
	})
}

// mendMarketplaceEntry mends the other values of an entry only once its source is right, since paths start there.
func (x *fixer) mendMarketplaceEntry(t jsonText, entry *parse.Node, dir, pluginRoot string) jsonText {
	from := entry.Get("source")
	folder := path.Join(dir, from.Text())
	if text := from.Text(); text != "" && from.Line == x.Line && !strings.HasPrefix(text, "./") && text != "." && filepath.IsLocal(text) &&
		pluginRoot == "" && !x.Tree().Missing(folder) {
		return t.replace(from, quoteJSON("./"+text))
	}
	if from.Text() == "" {
		folder = ""
	}
	return x.mendValues(t, entry, vocab.MarketplaceEntry, folder)
}

// mendValues gives the values below a node the types that a shape asks for, where that loses nothing. Paths start at dir, and
// are left alone if it is "". It works from the end of the text, so that the positions of the nodes stay true.
func (x *fixer) mendValues(t jsonText, node *parse.Node, shape *vocab.Shape, dir string) jsonText {
	for _, pair := range slices.Backward(node.Pairs()) {
		inner := cmp.Or(shape.Keys[pair.Key], shape.Each)
		if variant := shape.Variants[node.Get(shape.Tag).Text()]; inner == nil && variant != nil {
			inner = variant.Keys[pair.Key]
		}
		switch {
		case inner == nil:
		case dir != "" && !pair.Is(parse.Map) && slices.ContainsFunc(inner.Either, func(one *vocab.Shape) bool { return one.IsPath }):
			t = x.mendPaths(t, pair, dir)
		case parse.CertainMismatches(pair, inner) == nil:
		case pair.Is(parse.Map) && inner.Type == vocab.Object:
			t = x.mendValues(t, pair, inner, "")
		default:
			converted := convertValue(t, pair, inner)
			if value, err := parse.PlainJSON(converted); err == nil && parse.CertainMismatches(value, inner) == nil {
				t = t.replace(pair, converted)
			}
		}
	}
	return t
}

var personWithAddress = regexp.MustCompile(`^(.+?)\s*<(\S+@\S+)>$`)

// convertValue writes a value as another type, or returns "".
func convertValue(t jsonText, node *parse.Node, shape *vocab.Shape) string {
	switch text := node.Text(); {
	case node.Key == "repository" && node.Get("url") != nil && node.Get("directory") == nil:
		return t.of(node.Get("url"))
	case text == "":
	case shape.Type == vocab.String && !node.Quoted && node.Key == "version":
		return quoteJSON(t.of(node))
	case shape.Type == vocab.Object && slices.Equal(shape.Required, []string{"name"}) && node.Quoted:
		if parts := personWithAddress.FindStringSubmatch(text); parts != nil {
			return `{"name": ` + quoteJSON(parts[1]) + `, "email": ` + quoteJSON(parts[2]) + "}"
		}
		return `{"name": ` + t.of(node) + "}"
	case shape.Type == vocab.Array && node.Key != "args":
		return t.block(false, "[]", quoteEach(parse.SplitList(text, false))...)
	case shape.Type != vocab.String && node.Quoted && json.Valid([]byte(text)):
		return text
	}
	return ""
}

func quoteEach(texts []string) (quoted []string) {
	for _, text := range texts {
		quoted = append(quoted, quoteJSON(text))
	}
	return quoted
}

// mendPaths mends the path, or each of the paths, under one key of a manifest.
func (x *fixer) mendPaths(t jsonText, list *parse.Node, dir string) jsonText {
	for _, node := range slices.Backward(list.Items()) {
		paths := x.meantPaths(list.Key, node.Text(), dir)
		switch quoted := quoteEach(paths); {
		case paths == nil || paths[0] == node.Text():
		case node == list && len(paths) > 1:
			t = t.replace(node, t.enclose(node, true, "[]", quoted...))
		default:
			t = t.replace(node, strings.Join(quoted, t.separator(node)))
		}
	}
	return t
}

// meantPaths returns what a manifest has to list in place of a path, or nil if the path leads to nothing.
func (x *fixer) meantPaths(key, written, dir string) (paths []string) {
	relative := strings.TrimPrefix(strings.TrimPrefix(written, pluginDir), "./")
	if above, climbs := strings.CutPrefix(relative, "../"); climbs && x.Tree().Missing(path.Join(dir, relative)) {
		relative = above // written as if paths started in .claude-plugin
	}
	real, isDir, err := x.Tree().Resolve(path.Join(dir, relative))
	switch {
	case written == "" || written == "." || err != nil || !filepath.IsLocal(path.Clean(relative)):
		return nil
	case key == "skills" && path.Base(relative) == "SKILL.md":
		return []string{"./" + strings.TrimSuffix(strings.TrimSuffix(relative, "SKILL.md"), "/")}
	case key != "agents" || !isDir:
		return []string{"./" + relative}
	}
	for _, file := range x.filesBelow(real) {
		if text, _ := x.Text(file); path.Ext(file) == ".md" && (strings.HasPrefix(text, "---") || !strings.Contains(file, "README")) {
			paths = append(paths, "./"+path.Join(relative, strings.TrimPrefix(file, real+"/")))
		}
	}
	return paths
}

var twoVersions = regexp.MustCompile(`plugin\.json says (\S+), and`)

// raiseEntryVersion leaves an entry that is ahead, since raising the plugin's own version is a release.
func raiseEntryVersion(x *fixer) error {
	own := twoVersions.FindStringSubmatch(x.Message)
	return x.rewriteMember("version", func(t jsonText, listed, _ *parse.Node) jsonText {
		if own == nil || slices.Compare(versionNumbers(listed.Text()), versionNumbers(own[1])) >= 0 {
			return t
		}
		return t.replace(listed, quoteJSON(own[1]))
	})
}

func versionNumbers(version string) (numbers []int) {
	release, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), "-")
	for part := range strings.SplitSeq(release, ".") {
		number, _ := strconv.Atoi(part)
		numbers = append(numbers, number)
	}
	return numbers
}

func addMarketplaceEntries(x *fixer) error {
	err := ErrNoFix
	eachUnlistedPlugin(x.items, func(plugin, market *model.Item) {
		if plugin.ID == x.Item || x.standsForMore() && market.Name == x.Subject && plugin.Aside == "" {
			err = x.addMarketplaceEntry(plugin, market)
		}
	})
	return err
}

// addMarketplaceEntry inserts at the end of the last entry and changes no other byte, so that several entries can be added at once.
func (x *fixer) addMarketplaceEntry(plugin, market *model.Item) error {
	text, err := x.Text(market.Path)
	own, ownErr := x.Text(plugin.Path)
	if err = cmp.Or(err, ownErr); err != nil {
		return err
	}
	root, _ := parse.PlainJSON(text)
	manifest, _ := parse.PlainJSON(own)
	entries := root.Get("plugins").Items()
	if entries == nil || manifest.Get("name") == nil {
		return ErrNoFix
	}
	t, last := jsonText(text), entries[len(entries)-1]
	members := []string{`"name": ` + quoteJSON(plugin.Name), `"source": ` + quoteJSON("./"+relativePath(market.Root, plugin.Root))}
	if description := manifest.Get("description"); description != nil && last.Get("description") != nil {
		members = append(members, `"description": `+jsonText(own).of(description))
	}
	x.Replace(market.Path, last.To, last.To, t.separator(last)+t.enclose(last, t.spansLines(last), "{}", members...))
	return nil
}
