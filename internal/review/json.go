package review

import (
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// object is a decoded JSON object, including the keys that the index does not keep. Its secrets are masked, as in Item.Source.
type object = map[string]any

// jsonOf decodes an item's file. It returns nil if the item is nil or the file is not a JSON object.
func jsonOf(item *model.Item) (file object) {
	if item == nil || json.Unmarshal([]byte(item.Source), &file) != nil {
		return nil
	}
	return file
}

// definedInMarketplace reports whether an item is a plugin without a manifest of its own. Such a plugin is defined in its
// marketplace's file, so an edit to that file may concern another plugin.
func definedInMarketplace(item *model.Item) bool {
	return item.Kind == model.Plugin && strings.HasSuffix(item.Path, "marketplace.json")
}

func pluginJSON(item *model.Item) object {
	if item == nil || definedInMarketplace(item) {
		return nil
	}
	return jsonOf(item)
}

// serverKeys returns the JSON keys that lead to an MCP server in its file. A plugin's file may leave out the outer "mcpServers" key.
func serverKeys(item *model.Item) (keys []string) {
	servers := jsonOf(item)
	if inner, isWrapped := servers["mcpServers"].(object); isWrapped {
		servers, keys = inner, []string{"mcpServers"}
	}
	if servers[item.Name] != nil {
		return append(keys, item.Name)
	}
	return append(keys, vocab.BareName(item.Name))
}

func serverJSON(item *model.Item) object {
	server := jsonOf(item)
	if server == nil {
		return nil
	}
	for _, key := range serverKeys(item) {
		server, _ = server[key].(object)
	}
	return server
}

// differingKeys lists the keys whose values differ between two objects, leaving out those in except.
func differingKeys(was, now object, except ...string) []string {
	keys := difference(slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(now)), except)
	slices.Sort(keys)
	return slices.DeleteFunc(keys, func(key string) bool { return reflect.DeepEqual(was[key], now[key]) })
}

// reportOtherEdits reports a file of hooks or servers that has changed in a way that no earlier step covers, such as a hook's headers.
func (r *reportBuilder) reportOtherEdits() {
	for _, p := range r.pairs {
		if p.before == nil || p.after == nil || p.after.Handler == nil && p.after.Server == nil ||
			r.touched[p.after.Path] || p.before.Source == p.after.Source {
			continue
		}
		if keys := differingKeys(jsonOf(p.before), jsonOf(p.after)); len(keys) > 0 {
			r.touched[p.after.Path] = true
			r.add(Change{
				Type: Changed, Repo: r.Repo, Path: p.after.Path, Line: 1, Name: path.Base(p.after.Path), Message: "Changes " + listed(keys) + ".",
			})
		}
	}
}

// reportMaskedEdits reports a change to a value that is masked as a possible secret, which would otherwise look unchanged. It
// skips a file that already has a remark about allowing or running more.
func (r *reportBuilder) reportMaskedEdits() {
	files := map[string]bool{}
	for _, p := range r.pairs {
		if item := p.after; p.before != nil && item != nil && item.Aside == "" && strings.Contains(item.Source, redact.Mask) &&
			(item.Handler != nil || item.Server != nil || item.Kind == model.Plugin || len(item.Fields.AllowedTools) > 0) {
			files[item.Path] = true
		}
	}
	for _, setting := range settingsOf(r.After.Repo(r.Repo)) {
		if strings.Contains(setting.Value, redact.Mask) {
			files[setting.Path] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if slices.ContainsFunc(r.report.Changes, func(c Change) bool { return c.Type == Grant && c.Path == file }) {
			continue
		}
		if line := r.maskedEditLine(file); line > 0 {
			r.touched[file] = true
			r.add(Change{
				Type: Grant, Rule: Runs, Severity: model.Note, Repo: r.Repo, Path: file, Line: line, Name: path.Base(file),
				Message: "A value changes that is hidden here, since it may be a secret. Read this line in the file.",
			})
		}
	}
}
