package calls

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// declare adds the edges that frontmatter, settings and manifests state.
func (s *source) declare() {
	fields := &s.Fields
	for _, name := range fields.Skills {
		s.call(s.evidence(model.Preload, name, s.KeyLine("skills")), skills)
	}
	if fields.Fork && fields.Agent != "" {
		s.call(s.evidence(model.Fork, fields.Agent, s.KeyLine("agent")), agents)
	}
	for _, name := range fields.MCPServers {
		s.link(model.Uses, name, servers, s.KeyLine("mcpServers"))
	}
	s.permissions(fields.Tools, s.KeyLine("tools"))
	s.permissions(fields.AllowedTools, s.KeyLine("allowed-tools"))
	for _, hook := range s.repo.hooksOf[s.ID] {
		edge := s.evidence(model.Hooks, hook.Name, hook.Line)
		edge.To, edge.State = hook.ID, model.Resolved
		s.add(edge)
	}
	if s.Handler != nil {
		s.handler()
	}
	if s.Manifest != nil && len(s.Manifest.Dependencies) > 0 {
		line := s.dependenciesLine()
		for _, dependency := range s.Manifest.Dependencies {
			name, _, _ := strings.Cut(dependency, "@")
			s.link(model.Uses, name, plugins, line)
		}
	}
	if s.Kind == model.Instructions || s.Kind == model.Rule {
		s.imports()
	}
}

// evidenceLines is how far below its key a list's entry is looked for.
const evidenceLines = 60

// evidence starts a declared edge, at the first line from start on that holds
// the name.
func (s *source) evidence(kind model.EdgeType, name string, start int) model.Edge {
	if s.lines == nil {
		s.lines = s.texts.linesOf(s.Source)
	}
	edge := model.Edge{Type: kind, Target: name, Declared: true, Basis: model.ByLogic, Path: s.Path, Line: start}
	for number := max(start, 1); number <= min(start+evidenceLines, len(s.lines)); number++ {
		line := head(s.lines[number-1], 4096)
		if at := indexName(line, name); at >= 0 {
			edge.Line, edge.Sentence = number, excerpt(line, at)
			break
		} else if number == start {
			edge.Sentence = excerpt(line, 0)
		}
	}
	return edge
}

// indexName finds name in line, but not as part of a longer hyphenated name.
func indexName(line, name string) int {
	at := strings.Index(line, name)
	if end := at + len(name); at > 0 && joins(line[at-1]) || at >= 0 && end < len(line) && joins(line[end]) {
		return -1
	}
	return at
}

func joins(b byte) bool { return b == '-' || b != '_' && isWordByte(b) }

func (s *source) dependenciesLine() int {
	before, _, found := strings.Cut(s.Source, `"dependencies"`)
	if !found {
		return s.Line
	}
	return max(s.Line, 1+strings.Count(before, "\n"))
}

// call completes a declared call, whose target must exist.
func (s *source) call(edge model.Edge, in resolve.Namespaces) {
	name := edge.Target
	target, builtin := s.resolve(name, in)
	if target == nil && strings.Contains(name, "/") {
		// A skill in a subfolder does not load, and that is the fault to show.
		if nested := s.repo.Find(s.Item, path.Base(name), in); nested != nil && nested.Status != model.Active {
			target = nested
		}
	}
	switch {
	case target != nil:
		edge.To, edge.State = target.Item.ID, model.Resolved
		edge.Reason = s.obstacle(edge.Type, target)
		if edge.Reason != "" {
			edge.State = model.Blocked
		}
	case builtin:
		edge.State = model.Builtin
	default:
		edge.State, edge.Reason = s.absence(name, true)
	}
	s.add(edge)
}

// link adds a declared edge that is not a call. Servers and plugins are often installed for one person only, so an unknown
// name makes no edge.
func (s *source) link(kind model.EdgeType, name string, in resolve.Namespaces, line int) {
	target, builtin := s.resolve(name, in)
	if target == nil && !builtin || target != nil && in == servers && s.repo.InContext(s.Item, name, in) == nil {
		return
	}
	edge := s.evidence(kind, name, line)
	edge.State = model.Builtin
	if target != nil {
		edge.To, edge.State = target.Item.ID, model.Resolved
		if in == servers && s.lacksServerPrefix(name, target) {
			edge.State = model.Blocked
			edge.Reason = "The server is " + target.Name + ", and its tools start with mcp__" + resolve.ToolName(target.Name) + "__."
		}
	}
	s.add(edge)
}

// lacksServerPrefix tells whether the item knows its own plugin's server only by the bare name, which reaches nothing.
func (s *source) lacksServerPrefix(name string, server *model.Member) bool {
	if server.Plugin == "" || server.Plugin != s.Plugin ||
		!strings.EqualFold(resolve.ToolName(name), resolve.ToolName(vocab.BareName(server.Name))) {
		return false
	}
	written := slices.Concat(s.Fields.Tools, s.Fields.AllowedTools)
	if s.Handler != nil {
		written = append(written, s.Handler.Matcher)
	}
	return !slices.ContainsFunc(written, func(text string) bool { return strings.Contains(text, resolve.ToolName(server.Name)) })
}

func (s *source) permissions(rules []string, line int) {
	for _, rule := range rules {
		switch tool, specifier := vocab.SplitRule(rule); tool {
		case "Agent":
			for name := range strings.SplitSeq(specifier, ",") {
				s.link(model.Permit, strings.TrimSpace(name), agents, line)
			}
		case "Skill", "SlashCommand":
			s.link(model.Permit, permittedSkill(specifier), skills, line)
		default:
			s.link(model.Uses, serverOf(tool), servers, line)
		}
	}
}

// permittedSkill returns the name in "x", "x *" or "/x:*".
func permittedSkill(specifier string) string {
	name, _, _ := strings.Cut(specifier, " ")
	return strings.TrimPrefix(strings.TrimSuffix(name, ":*"), "/")
}

// serverOf returns the server in "mcp__server__tool", or "".
func serverOf(tool string) string {
	rest, ok := strings.CutPrefix(tool, "mcp__")
	if !ok {
		return ""
	}
	server, _, _ := strings.Cut(rest, "__")
	return server
}

var matcherName = regexp.MustCompile(`[\pL\pN_:-]+`)

// handler links a hook to the server that it calls and to what it matches.
func (s *source) handler() {
	handler := s.Handler
	s.link(model.Uses, handler.Server, servers, s.Line)
	line := cmp.Or(handler.MatcherLine, s.Line)
	for _, name := range matcherName.FindAllString(handler.Matcher, -1) {
		switch handler.Event {
		case "SubagentStart", "SubagentStop":
			s.link(model.Hooks, name, agents, line)
		case "UserPromptExpansion":
			s.link(model.Hooks, name, skills, line)
		case "Elicitation", "ElicitationResult":
			s.link(model.Hooks, name, servers, line)
		default:
			s.link(model.Hooks, serverOf(name), servers, line)
		}
	}
}

// imports adds an edge for each @path import that leads to another item. Imports of missing files are reported by package
// resolve.
func (s *source) imports() {
	for _, imported := range parse.Imports(s.Source) {
		if target := s.repo.ByPath(path.Join(path.Dir(s.Path), imported.Target)); target != nil {
			edge := s.evidence(model.Import, imported.Target, imported.Line)
			edge.To, edge.State = target.Item.ID, model.Resolved
			s.add(edge)
		}
	}
}
