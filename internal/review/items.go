package review

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
)

// reportItems reports the items that are added, removed, renamed or edited.
func (r *reportBuilder) reportItems() {
	chosen := r.chooseDraftChecks()
	for _, p := range r.pairs {
		var change Change
		switch item := cmp.Or(p.after, p.before); {
		case (p.before == nil || p.after == nil) && item.Kind == model.Instructions && len(r.differingFiles(item.Path)) == 0:
			// The file is unchanged, so an import of it was added or removed.
			change = changeTo(Status, item, item.Line, "It starts loading. The file itself is as it was.")
			if p.after == nil {
				change.Item, change.Message = "", "It stops loading. The file itself is as it was."
			}
		case p.after == nil:
			change = changeTo(Removed, p.before, p.before.Line, "Removes %s.", r.label(p.before))
			change.Item = ""
		case p.before == nil:
			change = changeTo(Added, p.after, p.after.Line, "Adds %s.", r.label(p.after))
			if p.after.Kind.Callable() {
				change.Description = wordDiff(p.after.Summary(), p.after.Summary())
			}
		default:
			change = r.describeEdit(p)
			if change.Type == "" {
				continue
			}
		}
		for _, item := range []*model.Item{p.before, p.after} {
			if item != nil {
				r.touched[item.Path] = true
				for _, file := range item.Files {
					r.touched[file.Path] = true
				}
			}
		}
		r.addVerdict(&change, p, chosen[p.after])
		r.add(change)
	}
}

// reworded reports whether a skill, agent or command is new, or has a different description or when_to_use.
func (p pair) reworded() bool {
	return p.after != nil && p.after.Kind.Callable() &&
		(p.before == nil || !slices.Equal(strings.Fields(p.before.Trigger()), strings.Fields(p.after.Trigger())))
}

// describeEdit describes what changed in an item that exists before and after. The result has no Type if nothing did.
func (r *reportBuilder) describeEdit(p pair) Change {
	before, after := p.before, p.after
	change, parts := changeTo(Renamed, after, after.Line, ""), r.editedParts(p)
	switch {
	case before.Kind != after.Kind:
		change.Message = fmt.Sprintf("Turns %s into %s.", r.label(before), r.label(after))
	case before.Name != after.Name && after.Kind != model.Hook:
		change.Message = fmt.Sprintf("Renames %s to %s.", r.label(before), after.Name)
	case before.Path != after.Path:
		change.Message = fmt.Sprintf("Moves %s here from %s.", r.label(before), before.Path)
	case len(parts) == 0:
		return Change{}
	default:
		change.Type = Changed
	}
	if len(parts) > 0 {
		change.Message = strings.TrimSpace(change.Message + " Changes " + strings.Join(parts, "; ") + ".")
	}
	if p.reworded() || after.Manifest != nil && before.Description != after.Description {
		change.Line, change.Description = after.KeyLine("description"), wordDiff(before.Summary(), after.Summary())
	}
	return change
}

func (r *reportBuilder) editedParts(p pair) (parts []string) {
	before, after := p.before, p.after
	part := func(differs bool, format string, args ...any) {
		if differs {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	part(p.reworded(), "the description")
	keys := editedKeys(p)
	part(len(keys) > 0, "the %s %s", display.Either(len(keys) == 1, "field", "fields"), listed(keys))
	gained, lost := lineCounts(before.Body, after.Body)
	part(gained+lost > 0, "the text (+%d −%d lines)", gained, lost)
	part(gained+lost == 0 && !slices.Equal(strings.Fields(before.Body), strings.Fields(after.Body)), "the order of the text")
	files := r.editedFiles(p)
	part(len(files) > 0, "%s", listed(files))
	switch {
	case after.Handler != nil:
		part(before.Name != after.Name, "when it runs, from %s to %s", before.Name, after.Name)
		part(before.Name == after.Name && !reflect.DeepEqual(handlerOf(before), handlerOf(after)), "the hook %s", after.Name)
	case after.Server != nil:
		part(!reflect.DeepEqual(serverOf(before), serverOf(after)) ||
			before.Path == after.Path && len(differingKeys(serverJSON(before), serverJSON(after))) > 0, "the MCP server %s", after.Name)
	case after.Manifest != nil && before.Manifest != nil:
		parts = append(parts, editedManifest(p)...)
		scripts := r.editedScripts(p)
		part(len(scripts) > 0, "%s", listed(scripts))
	}
	return parts
}

func handlerOf(item *model.Item) model.Handler {
	handler := *item.Handler
	handler.MatcherLine, handler.Owner, handler.Scripts = 0, "", nil
	return handler
}

func serverOf(item *model.Item) model.Server {
	server := *item.Server
	server.Owner = ""
	return server
}

func editedKeys(p pair) (keys []string) {
	for _, key := range slices.Concat(p.after.Frontmatter, p.before.Frontmatter) {
		was, _ := p.before.Key(key.Name)
		now, _ := p.after.Key(key.Name)
		told := key.Name == "name" && p.before.Name != p.after.Name ||
			p.after.Kind.Callable() && (key.Name == "description" || key.Name == "when_to_use")
		switch {
		case told || was.Name == now.Name && was.Value == now.Value:
		case !strings.ContainsAny(was.Value+now.Value, " ,\n"):
			keys = append(keys, fmt.Sprintf("%s (%s → %s)", key.Name, cmp.Or(was.Value, "unset"), cmp.Or(now.Value, "unset")))
		default:
			keys = append(keys, key.Name)
		}
	}
	return difference(keys, nil)
}

func editedManifest(p pair) (parts []string) {
	before, after := p.before.Manifest, p.after.Manifest
	if before.Version != after.Version {
		parts = append(parts, fmt.Sprintf("the version (%s → %s)", quoted(cmp.Or(before.Version, "none")), quoted(cmp.Or(after.Version, "none"))))
	}
	was := map[string]model.Entry{}
	for _, entry := range before.Entries {
		was[entry.Name] = entry
	}
	var entries []string
	for _, entry := range after.Entries {
		if old, known := was[entry.Name]; !known {
			entries = append(entries, entry.Name+" (new)")
		} else if old.Source != entry.Source || old.Version != entry.Version || old.Description != entry.Description {
			entries = append(entries, entry.Name)
		}
		delete(was, entry.Name)
	}
	for _, entry := range before.Entries {
		if _, gone := was[entry.Name]; gone {
			entries = append(entries, entry.Name+" (gone)")
		}
	}
	if len(entries) > 0 {
		parts = append(parts, "the entries "+listed(entries))
	}
	if p.before.Description != p.after.Description {
		parts = append(parts, "the description")
	}
	if definedInMarketplace(p.before) || definedInMarketplace(p.after) {
		return parts
	}
	keys := differingKeys(jsonOf(p.before), jsonOf(p.after), "name", "version", "description", "plugins", "metadata")
	if len(keys) > 0 {
		parts = append(parts, "the manifest's "+listed(keys))
	} else if parts == nil && p.before.Name == p.after.Name && !slices.Equal(strings.Fields(p.before.Source), strings.Fields(p.after.Source)) {
		parts = append(parts, "the manifest")
	}
	return parts
}

// editedScripts lists the changed files in a plugin's bin and scripts folders.
func (r *reportBuilder) editedScripts(p pair) (names []string) {
	if root := p.after.Root; p.after.Kind == model.Plugin && p.before.Root == root && root != "." {
		for _, file := range slices.Concat(r.differingFiles(root+"/bin"), r.differingFiles(root+"/scripts")) {
			names = append(names, strings.TrimPrefix(file, root+"/"))
		}
	}
	return names
}

// editedFiles names the supporting files that differ.
func (r *reportBuilder) editedFiles(p pair) (names []string) {
	was := map[string]model.File{}
	for _, file := range p.before.Files {
		was[inFolder(p.before, file)] = file
	}
	for _, file := range p.after.Files {
		name := inFolder(p.after, file)
		if old, known := was[name]; !known {
			names = append(names, name+" (new)")
		} else if !old.SameContent(file) && !r.sameText(p, old.Path, file.Path) {
			names = append(names, name)
		}
		delete(was, name)
	}
	for _, file := range p.before.Files {
		if _, gone := was[inFolder(p.before, file)]; gone {
			names = append(names, inFolder(p.before, file)+" (gone)")
		}
	}
	return names
}

// sameText compares two files and ignores their line endings, which git may have converted.
func (r *reportBuilder) sameText(p pair, before, after string) bool {
	was, wasErr := r.Before.ReadFile(p.before.ID, before)
	now, nowErr := r.After.ReadFile(p.after.ID, after)
	return wasErr == nil && nowErr == nil && was == now
}
