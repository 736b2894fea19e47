package calls

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// form is how a name is written.
type form uint8

const (
	word     form = iota
	slash         // /name
	filePath      // the path of its file
	syntax        // the argument of a tool call
)

// textKind tells what to look for in a text.
type textKind uint8

const (
	prose     textKind = iota
	skillText          // prose that may name supporting files
	script             // only call syntax counts
)

// reference is one name in a text.
type reference struct {
	name    string
	path    string // for the form filePath
	in      resolve.Namespaces
	form    form
	signals signals
	common  bool // a single word, which may be an everyday one
	builtin bool // spelt as a built-in agent or bundled skill is
	// mustExist is true where the call is broken if no item has this name. kindStated is true where the text says that it is
	// an agent or a skill.
	mustExist, kindStated bool
	unknown               bool // no item has the name, even without its prefix

	drawn    bool // in the source of a diagram
	line     int  // from 0
	step     int  // as outline.step gives it
	sentence string
}

// namedFile is a Markdown file or a folder that a text names.
type namedFile struct {
	path string
	// ordered is true where the text says to read it.
	ordered bool
}

// reading is what one text refers to.
type reading struct {
	references []reference
	files      []namedFile
	// paths are the files that the text runs or reads, and that may be another skill's.
	paths []reference
}

type scanner struct {
	outline
	reading
	names     *nameTable
	commented bool // the line holds a comment
	textKind  textKind
	seen      map[reference]bool
	judged    map[string]int // how often, by name or path
	last      span           // the token before the current one, on this line
	recent    int            // the line of the last "Skill" or "Task"
}

// span is a range of bytes in the current line.
type span struct{ start, end int }

// scan reads a text in one pass.
func scan(body string, of textKind, names *nameTable) *reading {
	s := &scanner{names: names, textKind: of, seen: map[reference]bool{}, judged: map[string]int{}, recent: -toolReach - 1}
	s.body = body
	for line := range text.Lines(body, 0) {
		if s.advance(line) {
			s.tokens()
		}
	}
	return &reading{s.references, s.files, s.paths}
}

// The classes of byte in a token.
const (
	letter = iota + 1
	joiner
)

var byteClass = func() (classes [256]uint8) {
	for b := range utf8.RuneSelf {
		if isWordByte(byte(b)) {
			classes[b] = letter
		} else if strings.IndexByte("-:./@", byte(b)) >= 0 {
			classes[b] = joiner
		}
	}
	return classes
}()

// maxToken is longer than any name or path worth resolving.
const maxToken = 300

func (s *scanner) tokens() {
	line := s.line
	s.last, s.commented = span{}, strings.Contains(line, "<!--")
	for at := s.content; at < len(line); {
		if byteClass[line[at]] == 0 {
			if line[at] == '`' {
				s.unspacedName(at+1, word)
			}
			at++
			continue
		}
		start := at
		for at < len(line) && byteClass[line[at]] == letter {
			at++
		}
		letters := at
		for at < len(line) && byteClass[line[at]] != 0 {
			at++
		}
		if at-start == 1 && line[start] == '/' && (start == 0 || line[start-1] < utf8.RuneSelf) {
			s.unspacedName(at, slash)
		}
		end := at
		for end > start && byteClass[line[end-1]] == joiner {
			end--
		}
		if token := (span{start, end}); end > start && end-start <= maxToken {
			s.token(token, end > letters)
			s.last = token
		}
	}
}

// unspacedName reads a name in another script, which only a slash or a
// backtick sets apart from the text around it.
func (s *scanner) unspacedName(start int, as form) {
	if start >= len(s.line) || s.line[start] < utf8.RuneSelf {
		return
	}
	name := head(s.line[start:], maxToken)
	if end := strings.IndexFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }); end >= 0 {
		name = name[:end]
	}
	if in := s.names.spaces[name]; in != 0 {
		s.consider(span{start, start + len(name)}, reference{name: name, in: in, form: as})
	}
}

func (s *scanner) token(at span, joined bool) {
	text := s.line[at.start:at.end]
	switch {
	case s.argument(at), s.textKind == script, s.inComment(at):
	case strings.HasPrefix(s.line[at.end:], "/") && !strings.ContainsAny(text, "/@"): // a folder
		s.noteFile(at, text)
	case !joined:
		if s.names.lookup(text) != 0 || isOneWordAgent(text) || s.precedesKind(at) || s.isMarked(at) {
			s.name(at, word)
		}
	case at.start > 0 && s.line[at.start-1] == '$' && strings.Contains(text, "-"):
		s.name(at, slash) // how other clients spell a slash command
	case !strings.Contains(text, "/") && !strings.Contains(text, "@") && !strings.HasSuffix(text, ".md"):
		s.name(at, word)
	case text[0] == '/' && !strings.Contains(text[1:], "/") && s.isNoFile(text[1:]):
		if at.start == 0 || !strings.ContainsAny(s.line[at.start-1:at.start], "<})]~") {
			s.name(span{at.start + 1, at.end}, slash)
		}
	case text[0] == '@' && strings.HasPrefix(s.line[at.end:], "/"): // the scope of an npm package
	case text[0] == '@' && !strings.Contains(text, "/") && s.isNoFile(strings.TrimPrefix(text[1:], "agent-")):
		s.atMention(at)
	case !strings.Contains(text, "://"):
		s.pathLike(at)
	}
}

// isNoFile reports whether a word is a name and not a file. A word with a dot is a name if an item has it, or has its first part.
func (s *scanner) isNoFile(word string) bool {
	first, _, dotted := strings.Cut(word, ".")
	return !dotted || s.names.lookup(word) != 0 || s.names.dotted[first] && !strings.HasSuffix(word, ".md")
}

// atMention reads "@agent-name", which names an agent whether or not one exists, and "@name".
func (s *scanner) atMention(at span) {
	written := s.line[at.start+1 : at.end]
	name, forced := strings.CutPrefix(written, "agent-")
	known := s.names.lookup(name)&agents != 0 || isBuiltin(name, agents)
	if forced && !s.fenced && (known || s.names.lookup(written) == 0 && s.isWholeName(at, name)) {
		s.consider(at, reference{name: name, in: agents, form: syntax, mustExist: true, kindStated: true})
	} else {
		s.name(span{at.start + 1, at.end}, word)
	}
}

// name records a token as a reference if it is a known name, or is written like the name of a missing item.
func (s *scanner) name(at span, as form) {
	name := s.line[at.start:at.end]
	if kind, rest, _ := strings.Cut(name, ":"); rest != "" && (kind == "skill" || kind == "agent") {
		name, at.start = rest, at.end-len(rest)
	}
	in := s.names.lookup(name)
	known := in
	if _, bare, prefixed := strings.Cut(name, ":"); in == 0 && prefixed {
		in = s.names.lookup(bare)
	}
	ref := reference{name: name, in: in, form: as}
	switch {
	case as == slash:
		ref.in, ref.builtin = skills, vocab.BundledSkills.Has(name)
	case isOneWordAgent(name) || strings.IndexByte(name, '-') > 0 && vocab.Agents.Has(name):
		ref.in, ref.builtin = agents, true
	}
	ref.mustExist = !ref.builtin && ref.in&known == 0 && s.mayBeGone(at, as)
	if ref.builtin || ref.in&in != 0 || ref.mustExist {
		ref.unknown = ref.mustExist && ref.in&in == 0
		s.consider(at, ref)
	}
}

func isOneWordAgent(name string) bool { return name == "Explore" || name == "Plan" }

// pathLike reads a token with slashes: an item's file or folder, a supporting
// file, or alternatives such as "planner/critic".
func (s *scanner) pathLike(at span) {
	text := strings.TrimLeft(s.line[at.start:at.end], "@/")
	folder, base := path.Split(text)
	stem, markdown := strings.CutSuffix(base, ".md")
	ref := reference{name: stem, path: text, form: filePath}
	switch parent := path.Base(folder); {
	case base == "SKILL.md":
		ref.name, ref.in = parent, skills
		if parent == "." || parent == ".." {
			ref.name = text
		}
	case markdown && strings.Contains(folder, "agents/") && !strings.Contains(folder, "skills/"):
		ref.in = agents
	case markdown && strings.Contains(folder, "commands/"):
		ref.in = skills
	case !markdown && parent == "skills":
		ref.path, ref.in = text+"/SKILL.md", skills
	case !markdown && strings.Count(text, "/") == 1 && s.names.lookup(parent) != 0 && s.names.lookup(base) != 0:
		s.name(span{at.end - len(text), at.end - len(base) - 1}, word)
		s.name(span{at.end - len(base), at.end}, word)
	}
	if ref.in != 0 && text != "SKILL.md" {
		ref.mustExist = s.isPathOfOneItem(at, ref.name)
		s.consider(at, ref)
	} else {
		s.notePath(at, text)
	}
	if markdown && base != "SKILL.md" || strings.HasPrefix(s.line[at.end:], "/") {
		s.noteFile(at, text)
	}
}
