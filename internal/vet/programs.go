package vet

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/review"
)

const quotedChars = 400

func quoted(text string) string {
	return model.ShortLine(text, quotedChars)
}

// pluginRoot is the folder that CLAUDE_PLUGIN_ROOT stands for, or "" in a project.
func pluginRoot(c *model.Context) string {
	if c.Type == model.ProjectContext {
		return ""
	}
	return c.Dir
}

// addPrograms adds what a hook, a server or the shell lines of a skill start.
func (b *builder) addPrograms(c *model.Context, m *model.Member) {
	item := m.Item
	when := func(moment, owner string) string {
		if owner := b.snapshot.Item(owner); owner != nil {
			moment += " while " + owner.Name + " is active"
		}
		if !m.Status.Usable() {
			moment += " (if it loaded, but it is " + display.Status(m.Status) + ")"
		}
		return moment
	}
	switch h, server := item.Handler, item.Server; {
	case h != nil:
		moment := "On " + h.Event
		if h.Matcher != "" {
			moment += " for " + quoted(h.Matcher)
		}
		if h.If != "" {
			moment += ", if " + quoted(h.If) + ","
		}
		if moment = when(moment, h.Owner); h.Command != "" {
			b.addCommand(c, moment+" it runs", item.Path, item.Line, h.Command, h.Args...)
		} else {
			verb := cmp.Or(map[string]string{"http": "posts to", "mcp_tool": "calls"}[h.Type], "asks a model")
			b.addStart(moment+" it "+verb, item.Path, item.Line, cmp.Or(h.URL, h.Prompt, item.Description))
		}
	case server != nil:
		name, moment := vocab.BareName(m.Name), when("In every session", "")
		if server.Owner != "" {
			moment = when("Only", server.Owner)
		}
		if server.Command != "" {
			b.addCommand(c, moment+" it starts the MCP server "+name, item.Path, item.Line, server.Command, server.Args...)
		} else {
			b.addStart(moment+" it connects to the MCP server "+name, item.Path, item.Line, cmp.Or(server.URL, item.Description))
			b.claim(unread, item.Path, item.Line, "The code and the tools of the server %s are elsewhere.", name)
		}
		if helper := serverNode(item).Get("headersHelper"); helper.Text() != "" {
			b.addCommand(c, "For the headers of "+name+" it runs", item.Path, helper.Line, helper.Text())
		}
		b.addEnvironment(item.Path, name, serverNode(item).Get("env"))
	case item.Kind == model.Workflow:
		b.addScript(c, onRequest, item.Path, item.Path, 1, "The workflow "+m.Name+" is a script.")
	}
	for _, shell := range review.ShellLines(item) {
		b.addStart(when("When "+m.Name+" starts", "")+" it runs", item.Path, shell.Line, shell.Command)
		own := "${CLAUDE_PLUGIN_ROOT}/" + relative(c.Dir, path.Dir(item.Path))
		b.follow(ScriptLines(b.tree, c.Dir, item.Path, shell.Line, skillDir.ReplaceAllLiteralString(shell.Command, own)), "")
	}
}

var skillDir = regexp.MustCompile(`\$\{CLAUDE_SKILL_DIR\}|\$CLAUDE_SKILL_DIR\b`)

func relative(dir, name string) string {
	if name == dir {
		return "."
	}
	return strings.TrimPrefix(name, dir+"/")
}

// serverNode finds a server's declaration in its masked JSON file by its line. It returns nil for a server in frontmatter.
func serverNode(item *model.Item) *parse.Node {
	root, _ := parse.PlainJSON(item.Source)
	var find func(*parse.Node) *parse.Node
	find = func(n *parse.Node) *parse.Node {
		if n.Key != "" && n.Line == item.Line && strings.HasSuffix(item.Name, n.Key) && n.Is(parse.Map) {
			return n
		}
		children := n.Pairs()
		if n.Is(parse.List) {
			children = n.Items()
		}
		for _, child := range children {
			if found := find(child); found != nil {
				return found
			}
		}
		return nil
	}
	if root == nil {
		return nil
	}
	return find(root)
}

// addEnvironment names the variables that a server is given, but not their values.
func (b *builder) addEnvironment(file, server string, env *parse.Node) {
	if keys := env.Keys(); len(keys) > 0 {
		b.claim(starts, file, env.Line, "The server %s is given %s.", server, strings.Join(keys, ", "))
	}
}

func (b *builder) addStart(when, file string, line int, what string) {
	b.add(Claim{Path: file, Line: line, Topic: starts, Message: when + ": " + quoted(what), content: what})
}

func (b *builder) addCommand(c *model.Context, when, file string, line int, command string, args ...string) {
	b.addStart(when, file, line, strings.Join(append([]string{command}, args...), " "))
	// Many hooks often share one command. It is followed again only if its own line has something to tell.
	key := strings.Join(append([]string{c.ID, file, command}, args...), "\n")
	if !b.commands[key] {
		found := ScriptLines(b.tree, pluginRoot(c), file, line, command, args...)
		b.follow(found, "")
		b.commands[key] = !slices.ContainsFunc(found.Lines, func(l ScriptLine) bool { return l.Path == file }) &&
			!slices.ContainsFunc(found.Gaps, func(g ScriptGap) bool { return g.Path == file })
	}
}

// addScript adds a file that runs although no command of the candidate names it, and follows it.
func (b *builder) addScript(c *model.Context, topic, script, from string, line int, message string) {
	b.add(Claim{Path: from, Line: line, Topic: topic, Message: message, File: script, content: b.digest(script)})
	b.scripts[script] = true
	word := `"${CLAUDE_PLUGIN_ROOT}"/'` + strings.ReplaceAll(relative(c.Dir, script), "'", `'\''`) + "'"
	b.follow(ScriptLines(b.tree, c.Dir, from, line, word), script)
}

// follow adds what following a command found, but for the file that the caller has already told of.
func (b *builder) follow(found Scripts, told string) {
	for _, file := range found.Files {
		if file.Path != told && !b.scripts[file.Path] {
			b.scripts[file.Path] = true
			b.add(Claim{
				Path: file.From, Line: file.Line, Topic: followed, Message: "It starts or loads " + file.Path + ".",
				File: file.Path, content: b.digest(file.Path),
			})
		}
	}
	for _, line := range found.Lines {
		what := line.What
		if deed, object, found := strings.Cut(what, ": "); found {
			what = deed + " (" + object + ")"
		}
		b.add(Claim{Path: line.Path, Line: line.Line, Topic: string(line.Concern), Message: "It " + what + ": " + line.Text, Quote: line.Text})
	}
	for _, gap := range found.Gaps {
		b.claim(unread, gap.Path, gap.Line, "%s", gap.Why)
	}
}

// digest identifies a file's content, whatever its line ends.
func (b *builder) digest(name string) string {
	real, _, _ := b.tree.Resolve(name)
	data, _ := b.tree.Read(real)
	hash := fnv.New128a()
	_, _ = hash.Write([]byte(strings.ReplaceAll(string(data), "\r\n", "\n")))
	return fmt.Sprintf("%x %d", hash.Sum(nil), b.tree.Size(real)/source.MaxFileSize)
}

var (
	scriptEndings = strings.Fields(".sh .bash .zsh .py .js .mjs .cjs .ts .mts .rb .pl .php .ps1 .bat .cmd")
	inPluginRoot  = regexp.MustCompile(`CLAUDE_PLUGIN_ROOT\}?"?/([\w./-]*\w)`)
)

func (b *builder) isScript(name string) bool {
	real, isDir, err := b.tree.Resolve(name)
	if err != nil || isDir || b.tree.Excluded(real, false) {
		return false
	}
	return slices.Contains(scriptEndings, path.Ext(name)) || path.Ext(name) == "" && b.tree.Executable(real)
}

// addScriptsOnRequest adds the scripts that the text of an item names, and those that come with a skill.
func (b *builder) addScriptsOnRequest(c *model.Context, item *model.Item) {
	if !item.Kind.Callable() {
		return
	}
	for _, file := range append([]model.File{{Path: item.Path, Text: item.Source}}, item.Files...) {
		for i, line := range strings.Split(file.Text, "\n") {
			for _, match := range inPluginRoot.FindAllStringSubmatch(line, -1) {
				if script := path.Join(c.Dir, match[1]); !b.scripts[script] && b.isScript(script) {
					b.addScript(c, onRequest, script, file.Path, i+1, item.Name+" names "+script+".")
				}
			}
		}
	}
	for _, file := range item.Files {
		if !b.scripts[file.Path] && b.isScript(file.Path) {
			b.addScript(c, onRequest, file.Path, file.Path, 1, "This script comes with "+item.Name+".")
		}
	}
}

// addShownCommands adds the commands in an item's shell examples that install or fetch something. Claude may copy them, or may not.
func (b *builder) addShownCommands(c *model.Context, item *model.Item) {
	if !item.Kind.Callable() {
		return
	}
	fetches := func(l ScriptLine) bool { return l.Path == item.Path && (l.Concern == Installs || l.Concern == Reaches) }
	for line := range text.Lines(item.Body, item.BodyLine) {
		command := strings.TrimSuffix(line.Text, `\`)
		if line.Block == text.Code && slices.Contains([]string{"bash", "sh", "shell", "zsh"}, line.Language) &&
			slices.ContainsFunc(ScriptLines(b.tree, c.Dir, item.Path, line.Number, command).Lines, fetches) {
			b.claim(shown, item.Path, line.Number, "%s shows Claude the command: %s", item.Name, quoted(command))
		}
	}
}
