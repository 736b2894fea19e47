package lint

// These build the rules' examples, which are repositories in txtar form. In an
// example, \xNN stands for one byte, \{N times} repeats the rest of its line,
// and the name "a -> b" is a link.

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

// hook takes its matcher and command as they stand inside a JSON string.
func hook(event, matcher, command string) string {
	return settings(`{"hooks": {"` + event + `": [{
  "matcher": "` + matcher + `",
  "hooks": [{"type": "command", "command": "` + command + `"}]
}]}}`)
}

var kitPlugin = file("kit/.claude-plugin/plugin.json", `{"name": "kit"}`)
