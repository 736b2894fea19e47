package drafts

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/index/yamlfile"
)

// starterTemplate is the template of a new extension's file. The words in capitals are its placeholders.
type starterTemplate struct {
	kind, title, why string
	path, text       string
	fitsPlugin       bool
}

const (
	skillPath = ".claude/skills/NAME/SKILL.md"
	agentPath = ".claude/agents/NAME.md"
	steps     = "\n## Gather\n\nSay what to read or ask for first.\n\n## Do\n\nList the steps, in order.\n\n## Check\n\n" +
		"Say what a good result looks like, and what to report.\n"
	agentBody = "\nYou do one job, from start to finish, without asking questions.\n" + steps
)

// hookScript is what the starter of a hook runs. It is started with bash, because
// sh may answer a missing script with status 2, which would block every command.
const hookScript = `#!/usr/bin/env bash
# SENTENCE
# The tool call comes as JSON on standard input. Exit status 2 blocks it.
if grep -q 'push --force'; then
  echo 'Force pushes are not allowed.' >&2
  exit 2
fi
`

func frontmatterTemplate(fields string) string {
	return "---\nname: YAML_NAME\ndescription: DESCRIPTION\n" + fields + "---\n"
}

var (
	hook = starterTemplate{
		"hook", "A hook", "A skill only guides. A hook runs whatever the model decides; to forbid something outright, a deny rule under " +
			"permissions is simpler still. Merge this into the settings that you have.",
		".claude/settings.json", `{
  "hooks": {
    "PreToolUse": [
      {
        "matcher": "Bash",
        "hooks": [
          {
            "type": "command",
            "command": "bash \"SCRIPTS/NAME.sh\""
          }
        ]
      }
    ]
  }
}
`, true,
	}
	instructions = starterTemplate{
		"instructions", "A few lines in CLAUDE.md", "It is read in every session, so keep it short.",
		"CLAUDE.md", "## NAME\n\n- SENTENCE\n", false,
	}
	rule = starterTemplate{
		"rule", "A rule with paths", "It costs nothing until a matching file is touched.",
		".claude/rules/NAME.md", "---\npaths:\n  - \"src/**\"\n---\n\n- SENTENCE\n", false,
	}
	command = starterTemplate{
		"command", "A command", "With disable-model-invocation it waits for its slash, and competes with nothing. A skill takes the " +
			"same key, if you need supporting files.",
		".claude/commands/NAME.md", "---\ndescription: DESCRIPTION\nargument-hint: \"[target]\"\ndisable-model-invocation: true\n---\n\n" +
			"The user asked for: $ARGUMENTS\n" + steps, true,
	}
	skill = starterTemplate{
		"skill", "A skill", "Only its description is loaded until Claude chooses it.",
		skillPath, frontmatterTemplate("") + steps, true,
	}
	preloadedSkill = starterTemplate{
		"skill", "A skill for an agent to preload",
		"List its name under skills in the agent's frontmatter. Leave out disable-model-invocation, which blocks a preload.",
		skillPath, frontmatterTemplate("user-invocable: false\n") +
			"\n## What to know\n\nState the facts and conventions that the agent starts with.\n",
		true,
	}
	forkedSkill = starterTemplate{
		"skill", "A skill that forks", "Its body becomes the task of a fresh agent, and only the result comes back.",
		skillPath, frontmatterTemplate("context: fork\n") + steps, true,
	}
	agent = starterTemplate{
		"agent", "An agent", "It works in a context of its own. List skills under skills if it must start informed.",
		agentPath, frontmatterTemplate("tools: Read, Grep, Glob\n") + agentBody, true,
	}
	rememberingAgent = starterTemplate{
		"agent", "An agent with memory", "It works in a context of its own, and keeps notes between conversations.",
		agentPath, frontmatterTemplate("tools: Read, Grep, Glob\nmemory: project\n") + agentBody +
			"\nRead your memory before you start, and update it when you finish.\n", true,
	}
)

const (
	maxName        = 64
	maxDescription = 1024
)

// reservedNames are those under which Claude Code loads no skill.
var reservedNames = []string{"synced", "anthropic-skills"}

// imports matches an @path, which would make a line of CLAUDE.md import a file.
var imports = regexp.MustCompile(`(^| )(@\S+)`)

// yamlBooleans are the words that older YAML parsers read as true or false.
var yamlBooleans = []string{"y", "n", "yes", "no", "on", "off"}

// needsQuotes reports whether YAML would read a name as something other than text, such as null, a number or a date.
func needsQuotes(name string) bool {
	value, err := yamlfile.Document(name)
	return err != nil || value.Tag != "!!str" || slices.Contains(yamlBooleans, name)
}

// chooseName turns the typed name into one that works, and lists what the user should know about it.
func (s *starterTemplate) chooseName(typed string, asPlugin bool) (name string, warnings []string) {
	switch name = toValidSkillName(typed); {
	case name == "":
		name = display.Either(s.kind == instructions.kind, "conventions", "my-"+s.kind)
		if strings.TrimSpace(typed) != "" {
			warnings = append(warnings, "The name has no letter or digit, so the starter is called "+name+".")
		}
	case slices.Contains(reservedNames, name):
		warnings = append(warnings, "Claude Code loads no skill called "+name+", so the starter is called my-"+name+".")
		name = "my-" + name
	}
	if kind := model.Kind(s.kind); kind.Callable() && !asPlugin {
		if clash := describeBuiltinClash(kind, name); clash != "" {
			warnings = append(warnings, clash+" Choose another name, unless you mean to replace it.")
		}
	}
	if model.Kind(s.kind).Callable() && needsQuotes(name) {
		warnings = append(warnings, "YAML does not read "+name+" as text, so the name needs quotes wherever frontmatter holds it.")
	}
	return name, warnings
}

func (s *starterTemplate) renderStarterFiles(typedName, description string, asPlugin bool) *Outcome {
	name, warnings := s.chooseName(typedName, asPlugin)
	words := []rune(strings.Join(strings.FieldsFunc(description, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }), " "))
	sentence := cmp.Or(string(words[:min(len(words), maxDescription)]), "Say what it does. Use when the user asks for it in these words.")
	scripts := "${CLAUDE_PROJECT_DIR}/.claude/hooks"
	if asPlugin {
		scripts = "${CLAUDE_PLUGIN_ROOT}/hooks"
	}
	// With only printable characters left, Go's quoting is valid in YAML and JSON too.
	fill := strings.NewReplacer("YAML_NAME", display.Either(needsQuotes(name), strconv.Quote(name), name), "NAME", name,
		"DESCRIPTION", strconv.Quote(sentence), "SENTENCE", imports.ReplaceAllString(sentence, "$1`$2`"), "SCRIPTS", scripts)
	outcome := &Outcome{Kind: s.kind, Title: s.title, Why: s.why, Files: []File{{fill.Replace(s.path), fill.Replace(s.text)}}, name: name}
	outcome.Warnings = warnings
	if s.kind == hook.kind {
		outcome.Files = append(outcome.Files, File{".claude/hooks/" + name + ".sh", fill.Replace(hookScript)})
	}
	if asPlugin {
		root := "plugins/" + name + "/"
		for i, file := range outcome.Files {
			outcome.Files[i].Path = root + strings.Replace(strings.TrimPrefix(file.Path, ".claude/"), "settings.json", "hooks/hooks.json", 1)
		}
		outcome.Title, outcome.name = outcome.Title+", in a plugin", name+":"+name
		outcome.Files = append(outcome.Files, File{
			root + ".claude-plugin/plugin.json",
			fill.Replace("{\n  \"name\": \"NAME\",\n  \"version\": \"0.1.0\",\n  \"description\": DESCRIPTION\n}\n"),
		})
	}
	if s.kind == skill.kind || s.kind == agent.kind { // Claude chooses these by their descriptions.
		test := triggers.Entry(triggers.Test{Request: sentence, Expect: []string{outcome.name}})
		outcome.Files = append(outcome.Files, File{triggers.File, testsComment + triggers.Header + test})
	}
	return outcome
}

const testsComment = "# Reword the request as a user would type it, and run: skillatlas test\n" +
	"# If you have this file already, add only the test to it.\n"

// toValidSkillName reduces a name to the characters and the length that the open skill specification allows.
func toValidSkillName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	return strings.TrimRight(string(letters[:min(len(letters), maxName)]), "-")
}
