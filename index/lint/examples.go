package lint

// The functions below build the example repositories of the lint rules, in txtar format. In an example, \xNN stands for one byte, \{N
// times} repeats the rest of its line, and the file name "a -> b" makes a symbolic link.

const (
	notesSkill  = ".claude/skills/notes/SKILL.md"
	describes   = "description: Write release notes."
	criticAgent = "name: critic\ndescription: Reviews a design."
)

func file(path, text string) string { return "-- " + path + " --\n" + text + "\n" }

func link(path, target string) string { return "-- " + path + " -> " + target + " --\n" }

func definition(path, head, body string) string { return file(path, "---\n"+head+"\n---\n"+body) }

func skill(head string) string { return definition(notesSkill, head, "List the commits.") }

func skillSaying(body string) string { return definition(notesSkill, describes, body) }

func agent(head string) string {
	return definition(".claude/agents/critic.md", head, "Find the weak points.")
}

func command(name, body string) string {
	return definition(".claude/commands/"+name+".md", "description: Prepare the release.", body)
}

func settings(json string) string { return file(".claude/settings.json", json) }

// hook returns an example settings file with one hook. The matcher and the command must already be escaped for a JSON string.
func hook(event, matcher, command string) string {
	return settings(`{"hooks": {"` + event + `": [{
  "matcher": "` + matcher + `",
  "hooks": [{"type": "command", "command": "` + command + `"}]
}]}}`)
}

var kitPlugin = file("kit/.claude-plugin/plugin.json", `{"name": "kit"}`)
