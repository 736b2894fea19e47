package review

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// reportEnabledPrograms lists the hooks and servers of each plugin that a project of the repository newly loads.
func (r *reportBuilder) reportEnabledPrograms() {
	before, after := r.enabledPrograms(r.Before), r.enabledPrograms(r.After)
	for _, dir := range slices.Sorted(maps.Keys(after)) {
		// A folder's project also loads the plugins of the projects above it.
		var had []string
		for above := dir; ; above = path.Dir(above) {
			had = slices.AppendSeq(had, maps.Keys(before[above]))
			if above != dir {
				had = slices.AppendSeq(had, maps.Keys(after[above]))
			}
			if above == path.Dir(above) {
				break
			}
		}
		for _, plugin := range difference(slices.Sorted(maps.Keys(after[dir])), had) {
			change := r.inSettings(fmt.Sprintf("The plugin %s brings these hooks and servers: %s", plugin, listedWhole(after[dir][plugin])))
			change.Type, change.Rule, change.Path = Grant, Runs, path.Join(dir, change.Path)
			if len(after[dir][plugin]) > 0 {
				r.remark(model.Note, change)
			}
		}
	}
}

// enabledPrograms describes the hooks and servers that plugins bring, by the project's folder and the plugin's name.
func (r *reportBuilder) enabledPrograms(s *index.Snapshot) map[string]map[string][]string {
	byDir := map[string]map[string][]string{}
	for _, context := range s.Contexts {
		if context.Repo != r.Repo || context.Type != model.ProjectContext {
			continue
		}
		programs := map[string][]string{}
		for m := range context.All() {
			switch item := m.Item; {
			case m.Plugin == "" || !m.Status.Usable():
			case item.Handler != nil || item.Server != nil:
				programs[m.Plugin] = append(programs[m.Plugin], fmt.Sprintf("%s (%s)", m.Name, item.Description))
			case programs[m.Plugin] == nil:
				programs[m.Plugin] = []string{}
			}
		}
		byDir[context.Dir] = programs
	}
	return byDir
}

// aboutPlugin matches the files of a plugin that nobody needs an update for.
var aboutPlugin = regexp.MustCompile(`(?i)^(?:readme|changelog|licen[sc]e|contributing)[^/]*$`)

// reportVersions reports each plugin whose files change while its pinned version stays. Claude Code updates a plugin only when its
// version differs.
func (r *reportBuilder) reportVersions() {
	before, after := r.pinnedVersions(r.Before), r.pinnedVersions(r.After)
	for _, p := range r.pairs {
		if p.before == nil || p.after == nil || p.after.Aside != "" || p.before.Name != p.after.Name ||
			after[p.after.ID] == "" || after[p.after.ID] != before[p.before.ID] {
			continue
		}
		var files []string
		for _, place := range r.placesOf(p.after) {
			for _, file := range r.changedAt(place) {
				if file = strings.TrimPrefix(file, p.after.Root+"/"); !aboutPlugin.MatchString(file) && !testFile.MatchString(file) {
					files = append(files, file)
				}
			}
		}
		if len(files) > 0 {
			r.remark(model.Note, changeTo(Version, p.after, p.after.Line,
				"Its version stays %s, so those who have installed it will not get the change to %s. Raise the version.",
				quoted(after[p.after.ID]), listed(difference(files, nil))))
		}
	}
}

// pinnedVersions maps each plugin's id to its version. That of its manifest comes before that of a marketplace's entry.
func (r *reportBuilder) pinnedVersions(s *index.Snapshot) map[string]string {
	versions := map[string]string{}
	for _, item := range itemsOf(s, r.Repo) {
		if item.Manifest == nil {
			continue
		}
		if item.Kind == model.Plugin {
			versions[item.ID] = cmp.Or(item.Manifest.Version, versions[item.ID])
		}
		for _, entry := range item.Manifest.Entries {
			versions[entry.Item] = cmp.Or(versions[entry.Item], entry.Version)
		}
	}
	return versions
}

// placesOf lists the files and folders that make up a plugin. The top folder holds much else, and a folder may be shared by plugins
// without manifests, so there only the places of the plugin's own items count.
func (r *reportBuilder) placesOf(plugin *model.Item) (places []string) {
	if plugin.Root != "." && !definedInMarketplace(plugin) {
		return []string{plugin.Root}
	}
	for _, p := range r.pairs {
		for _, item := range []*model.Item{p.before, p.after} {
			inPlugin := func(at model.Placement) bool { return at.Plugin == plugin.Name && at.Root == plugin.Root }
			if item == nil || path.Base(item.Path) == "marketplace.json" || !slices.ContainsFunc(item.Placements, inPlugin) {
				continue
			}
			places = append(places, locationOf(item.Kind, item.Path))
			if item.Handler != nil {
				for _, script := range item.Handler.Scripts {
					places = append(places, script.Path)
				}
			}
		}
	}
	return difference(places, nil)
}
