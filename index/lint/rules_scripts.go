package lint

import (
	"path"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

var scriptRules = []rule{{
	id: "script-not-executable", severity: model.Warning, title: "A hook's script lacks the execute bit",
	explanation: "The hook runs the file directly, so on Linux and macOS it fails each time, and a guard lets everything through. " +
		"Run ´git add --chmod=+x´ and ´chmod +x´ on it, or name its interpreter in the command. An empty file and a command with a " +
		"test or fallback are not reported. On Windows, where files have no such bit, the rule is silent.",
	failing: hook("PreToolUse", "Bash", guardScript) + file(".claude/hooks/guard.sh", "exit 2"),
	passing: hook("PreToolUse", "Bash", "sh "+guardScript) + file(".claude/hooks/guard.sh", "exit 2"),
	fix:     fix{"Sets the execute bit, if the file is a shell script or has a ´#!´ line.", setExecuteBit},
	checkItem: func(c *pass, item *model.Item) {
		if item.Handler == nil {
			return
		}
		for _, script := range item.Handler.Scripts {
			if script.NotExecutable {
				c.reportAbout(script.Path, item, item.Line, "This %s hook runs %s, which is not executable. Run chmod +x on it.",
					item.Handler.Event, script.Path)
			}
		}
	},
}, {
	id: "relative-script", severity: model.Note, title: "A hook's script has a relative path",
	explanation: "The path starts in the folder that the session is in at that moment, so the hook fails after a ´cd´. Start it at " +
		"´$CLAUDE_PROJECT_DIR´, or in a plugin at ´$CLAUDE_PLUGIN_ROOT´. Each file gets one note.",
	failing: hook("PreToolUse", "Bash", "sh .claude/hooks/guard.sh") + file(".claude/hooks/guard.sh", "exit 2"),
	passing: hook("PreToolUse", "Bash", "sh "+guardScript) + file(".claude/hooks/guard.sh", "exit 2"),
	check:   reportRelativeScriptPaths,
}}

func reportRelativeScriptPaths(c *pass) {
	first, paths := map[string]*model.Item{}, map[string][]string{}
	for _, item := range c.Items {
		if item.Handler == nil || !isChecked(item) || item.Status == model.Library {
			continue
		}
		scripts, guarded := parse.Scripts(item.Handler)
		for _, script := range scripts {
			// Skip a script that does not exist here: either the missing-script rule reports it, or it belongs to the project of the
			// plugin's user.
			if script.Base != "" || guarded || c.Tree.Missing(path.Join(item.Root, script.Path)) || slices.Contains(paths[item.Path], script.Path) {
				continue
			}
			paths[item.Path] = append(paths[item.Path], script.Path)
			if first[item.Path] == nil {
				first[item.Path] = item
			}
		}
	}
	for file, item := range first {
		if item.Plugin != "" {
			c.report(item, item.Line, "A hook looks for %s in the session's folder, not in the plugin. Start the path at $%s.",
				formatTruncatedList(paths[file]), parse.PluginRoot)
		} else {
			c.report(item, item.Line, "After a cd, a hook no longer finds %s. Start the path at $%s.", formatTruncatedList(paths[file]),
				parse.ProjectDir)
		}
	}
}
