package discover

import (
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// NearMisses returns the files of a folder that were probably meant to have the given name. They differ from it only by a
// typo, by one of the endings, or by the .txt that Notepad adds.
func NearMisses(tree *source.Tree, dir, name string, endings ...string) (files []string) {
	undotted := func(stem string) string { return strings.ReplaceAll(stem, ".", "") }
	meant := undotted(strings.TrimSuffix(name, path.Ext(name)))
	for _, ending := range endings {
		for _, ending := range []string{ending, ending + ".txt"} {
			for _, entry := range tree.ListEnding(dir, ending) {
				stem, file := undotted(entry.Name[:len(entry.Name)-len(ending)]), source.Join(dir, entry.Name)
				if entry.Name != name && (stem == meant || typo.Meant(stem, meant) != "") && !tree.Excluded(file, false) {
					files = append(files, file)
				}
			}
		}
	}
	return files
}

// settingsKeys are the keys of a settings file that decide what loads or runs.
var settingsKeys = strings.Fields(`hooks permissions env enabledPlugins disableAllHooks disableWorkflows skillOverrides
	claudeMdExcludes enabledMcpjsonServers disabledMcpjsonServers`)

func (s *extensionScanner) checkSettingsKeys(file resolvedPath, settings *parse.Node) {
	parse.Misspelt(file.real, settings, &s.Faults, settingsKeys...)
	parse.Misspelt(file.real, settings.Get("permissions"), &s.Faults, "allow", "ask", "deny", "defaultMode")
	for _, pair := range settings.Pairs() {
		if _, isEvent := vocab.EventNamed(pair.Key); isEvent && !vocab.GuardEvents.Has(pair.Key) {
			s.Faults.AddAbout(fault.Misplaced, pair.Key, file.real, pair.Line, `%s is read only inside a "hooks" key. Move it there.`, pair.Key)
		}
	}
}
