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

// object is JSON as it is written, with the keys that no item keeps. Its secrets are masked, as in Item.Source.
type object = map[string]any

// declared reads an item's file. It is nil if there is no item, or the file is no JSON object.
func declared(item *model.Item) (file object) {
	if item == nil || json.Unmarshal([]byte(item.Source), &file) != nil {
		return nil
	}
	return file
}

// sharesFile is true of a plugin without a manifest of its own. It lies in its marketplace's file, which changes for others too.
func sharesFile(item *model.Item) bool {
	return item.Kind == model.Plugin && strings.HasSuffix(item.Path, "marketplace.json")
}

func declaredPlugin(item *model.Item) object {
	if item == nil || sharesFile(item) {
		return nil
	}
	return declared(item)
}

// serverKeys leads to a server in its file. A plugin's file may leave out the outer key.
func serverKeys(item *model.Item) (keys []string) {
	servers := declared(item)
	if inner, isWrapped := servers["mcpServers"].(object); isWrapped {
		servers, keys = inner, []string{"mcpServers"}
	}
	if servers[item.Name] != nil {
		return append(keys, item.Name)
	}
	return append(keys, vocab.BareName(item.Name))
}

func declaredServer(item *model.Item) object {
	server := declared(item)
	if server == nil {
		return nil
	}
	for _, key := range serverKeys(item) {
		server, _ = server[key].(object)
	}
	return server
}

// differingKeys lists the keys that two objects do not have alike, less some.
func differingKeys(was, now object, except ...string) []string {
	keys := lacking(slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(now)), except)
	slices.Sort(keys)
	return slices.DeleteFunc(keys, func(key string) bool { return reflect.DeepEqual(was[key], now[key]) })
}

// otherEdits reports a file of hooks or servers that differs in nothing which is told yet, such as the headers of a hook.
func (r *reviewer) otherEdits() {
	for _, p := range r.pairs {
		if p.before == nil || p.after == nil || p.after.Handler == nil && p.after.Server == nil ||
			r.touched[p.after.Path] || p.before.Source == p.after.Source {
			continue
		}
		if keys := differingKeys(declared(p.before), declared(p.after)); len(keys) > 0 {
			r.touched[p.after.Path] = true
			r.add(Change{
				Type: Changed, Repo: r.Repo, Path: p.after.Path, Line: 1, Name: path.Base(p.after.Path), Message: "Changes " + listed(keys) + ".",
			})
		}
	}
}

// hiddenEdits reports a value that changes behind its mask, in a file of which nothing else tells that it runs or allows more.
func (r *reviewer) hiddenEdits() {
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
