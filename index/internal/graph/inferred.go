package graph

import (
	"path"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/internal/memo"
	"github.com/skillatlas/skillatlas/index/model"
)

// library reads each distinct text once, however many items hold it.
type library struct {
	names       *nameTable
	namesDigest uint64
	known       *memo.Table
	readings    sync.Map // text -> func() *reading
	lines       sync.Map // text -> []string
}

type readingKey struct {
	text  string
	names uint64
}

func (l *library) read(text string) *reading {
	return memo.Get(l.known, readingKey{text, l.namesDigest}, func() *reading {
		once, _ := l.readings.LoadOrStore(text, sync.OnceValue(func() *reading { return scan(text, l.names) }))
		return once.(func() *reading)()
	})
}

func (l *library) linesOf(text string) []string {
	lines, ok := l.lines.Load(text)
	if !ok {
		lines, _ = l.lines.LoadOrStore(text, strings.Split(text, "\n"))
	}
	return lines.([]string)
}

// passage is a text of an item, and where it stands.
type passage struct {
	path, text string
	line       int
	// least is the weakest evidence that counts as a call here.
	least strength
}

// infer adds the edges that the item's prose implies: its body, the supporting
// files that it says to read, and its description.
func (s *source) infer() {
	queue := []passage{{s.Path, s.Body, s.BodyLine, listed}}
	switch {
	case s.Kind == model.Instructions || s.Kind == model.Rule:
		queue[0].least = stated
	case !s.Kind.Callable():
		return
	}
	unread := map[string]string{}
	for _, file := range s.Files {
		if file.Text != "" {
			unread[file.Path] = file.Text
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, written := range s.follow(queue[i]) {
			for folder := range folders(queue[i].path) {
				file := path.Join(folder, written)
				if text, ok := unread[file]; ok {
					delete(unread, file)
					queue = append(queue, passage{file, text, 1, firm})
					break
				}
			}
		}
	}
	if key, ok := s.Key("description"); ok {
		s.follow(passage{s.Path, strings.ReplaceAll(s.Description, "\n", " "), key.Line, firm})
	}
}

// follow adds a passage's edges and returns the files that it says to read.
func (s *source) follow(p passage) []string {
	read := s.texts.read(p.text)
	for i := range read.references {
		ref := &read.references[i]
		if edge, ok := s.edgeFor(ref, p); ok {
			edge.Target, edge.Path, edge.Line, edge.Sentence = ref.name, p.path, p.line+ref.line, ref.sentence
			s.add(edge)
		}
	}
	return read.files
}

// edgeFor resolves a reference and settles its type and state.
func (s *source) edgeFor(ref *reference, p passage) (edge model.Edge, ok bool) {
	target, builtin := s.target(ref, p.path)
	in := ref.in
	if target != nil {
		in = spaceOf(target.Item.Kind)
	}
	edge = model.Edge{Type: model.Invoke, State: model.Resolved}
	if in == agents {
		edge.Type = model.Dispatch
	}
	calls := ref.strength >= p.least
	switch {
	case builtin:
		edge.State = model.Builtin
		if reason := s.lacksTool(edge.Type); reason != "" {
			return edge, false
		}
		return edge, calls && (ref.form == syntax || ref.builtin)
	case target == nil:
		edge.State, edge.Reason = model.Missing, s.elsewhere(ref.name)
		return edge, ref.required
	case in == 0:
		return edge, false
	}
	edge.To = target.Item.ID
	if s.has(edge.To, model.Preload, model.Fork) {
		return edge, false // the prose describes the declared call
	}
	if calls && ref.form != filePath { // a file can be read whether or not it loads
		edge.Reason = s.obstacle(edge.Type, target)
	}
	switch {
	case !calls && target.Item.Kind == s.Kind && bareName(target.Name) == bareName(s.Name) && ref.form != filePath:
		return edge, false // it speaks of itself, not of a copy
	case !calls, edge.Reason != "" && (ref.strength < firm || !s.Kind.Callable()):
		// Loose wording, or a project guide, is likelier meant for a person if it
		// could not work as a call.
		edge.Type, edge.Reason = model.Mention, ""
	case edge.Reason != "":
		edge.State = model.Blocked
	}
	return edge, true
}

func (s *source) target(ref *reference, file string) (target *model.Member, builtin bool) {
	switch {
	case ref.form == filePath:
		if target = s.dir.atPath(file, ref.path); target == nil && !strings.HasPrefix(ref.path, "../") {
			target = s.dir.near(s.Item, ref.name, ref.in)
		}
		return target, false
	case ref.common:
		// An everyday word names only what loads with the item.
		if target = s.dir.near(s.Item, ref.name, ref.in); target != nil || !ref.builtin {
			return target, false
		}
	}
	target, builtin = s.resolve(ref.name, ref.in)
	if target != nil || builtin || ref.required {
		return target, builtin
	}
	return s.meant(ref), false
}

// meant finds the item that prose names loosely, as the model would.
func (s *source) meant(ref *reference) *model.Member {
	if _, bare, prefixed := strings.Cut(ref.name, ":"); prefixed {
		// Items are often cited under the prefix that they have once packaged.
		return s.dir.near(s.Item, bare, ref.in)
	}
	if ref.form != word || ref.common && ref.strength == listed {
		return nil
	}
	if other := s.dir.near(s.Item, ref.name, callables); other != nil || ref.in&agents == 0 {
		return other // a skill is often called an agent, and the reverse
	}
	return s.dir.far(s.Item, ref.name, agentFiles)
}
