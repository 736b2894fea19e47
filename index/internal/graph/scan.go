package graph

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillatlas/skillatlas/index/internal/text"
	"github.com/skillatlas/skillatlas/vocab"
)

// form is how a name is written.
type form uint8

const (
	word     form = iota
	slash         // /name
	filePath      // the path of its file
	syntax        // the argument of a tool call
)

// strength grades the evidence that a reference is a call.
type strength uint8

const (
	mentioned strength = iota
	listed             // an entry in a list or table of what to call
	stated             // the object of a verb such as "use"
	firm               // call syntax, or an order that leaves no doubt
)

// sense is what a reference says, apart from where it stands.
type sense struct {
	name     string
	path     string // for the form filePath
	in       space
	form     form
	strength strength
	common   bool // a single word, which may be an everyday one
	builtin  bool // spelt as a built-in agent or bundled skill is
	required bool // the text is at fault if nothing has this name
	stray    bool // "run /name" outside any step
	drawn    bool // in a diagram, whose order is not that of the steps
}

// reference is one name in a text.
type reference struct {
	sense
	line     int // from 0
	sentence string
}

// reading is what one text refers to.
type reading struct {
	references []reference // the first of each sense
	files      []string    // the Markdown that it says to read
}

type scanner struct {
	outline
	reading
	names  *nameTable
	seen   map[sense]bool
	judged map[string]int // how often, by name or path
	number int
	last   span // the token before the current one, on this line
	recent int  // the line of the last "Skill" or "Task"
	steps  int  // how many headings are like "Step 2"
}

// span is a range of bytes in the current line.
type span struct{ start, end int }

// scan reads a text in one pass.
func scan(body string, names *nameTable) *reading {
	s := &scanner{names: names, seen: map[sense]bool{}, judged: map[string]int{}, recent: -toolReach - 1}
	for line := range text.Lines(body, 0) {
		if s.advance(line) {
			s.tokens()
		}
		if s.heading && s.inNumberedStep() {
			s.steps++
		}
		s.number++
	}
	return s.settle()
}

// settle judges what depends on the text as a whole.
func (s *scanner) settle() *reading {
	read := reading{files: s.files}
	var drawn []reference
	for _, ref := range s.references {
		// Where the work is laid out in steps, the rest is advice to the user.
		if ref.stray && s.steps > 1 {
			ref.strength = mentioned
		}
		if ref.drawn {
			drawn = append(drawn, ref)
		} else {
			read.references = append(read.references, ref)
		}
	}
	read.references = append(read.references, drawn...)
	return &read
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
	s.last = span{}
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
		if at-start == 1 && line[start] == '/' {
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
		s.consider(span{start, start + len(name)}, sense{name: name, in: in, form: as})
	}
}

func (s *scanner) token(at span, joined bool) {
	text := s.line[at.start:at.end]
	switch {
	case s.argument(at):
	case !joined:
		if s.names.lookup(text) != 0 || isOneWordAgent(text) {
			s.name(at, word)
		}
	case at.start > 0 && s.line[at.start-1] == '$' && strings.Contains(text, "-"):
		s.name(at, slash) // how other clients spell a slash command
	case !strings.Contains(text, "/") && !strings.Contains(text, "@") && !strings.HasSuffix(text, ".md"):
		s.name(at, word)
	case text[0] == '/' && !strings.ContainsAny(text[1:], "/."):
		if at.start == 0 || !strings.ContainsAny(s.line[at.start-1:at.start], "<})]~") {
			s.name(span{at.start + 1, at.end}, slash)
		}
	case text[0] == '@' && strings.HasPrefix(s.line[at.end:], "/"): // the scope of an npm package
	case text[0] == '@' && !strings.ContainsAny(text, "/."):
		if name, ok := strings.CutPrefix(text, "@agent-"); ok && !s.fenced && s.names.lookup(name)&agents != 0 {
			s.consider(at, sense{name: name, in: agents, form: syntax})
		} else {
			s.name(span{at.start + 1, at.end}, word)
		}
	case !strings.Contains(text, "://"):
		s.pathLike(at)
	}
}

// name considers a token if anything answers to it.
func (s *scanner) name(at span, as form) {
	name := s.line[at.start:at.end]
	in := s.names.lookup(name)
	if _, bare, prefixed := strings.Cut(name, ":"); in == 0 && prefixed {
		in = s.names.lookup(bare)
	}
	ref := sense{name: name, in: in, form: as}
	switch {
	case as == slash:
		ref.in, ref.builtin = skills, vocab.BundledSkills.Has(name)
	case isOneWordAgent(name) || strings.IndexByte(name, '-') > 0 && vocab.Agents.Has(name):
		ref.in, ref.builtin = agents, true
	}
	if ref.builtin || ref.in&in != 0 {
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
	ref := sense{name: stem, path: text, form: filePath}
	switch parent := path.Base(folder); {
	case base == "SKILL.md":
		if ref.name, ref.in = parent, skills; parent == "." || parent == ".." {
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
		s.consider(at, ref)
	}
	if markdown && base != "SKILL.md" && s.mayJudge(text) && s.toldToRead(at) {
		s.files = append(s.files, text)
	}
}

// maxJudged is how many times one text is heard on one name. Judging is the
// costly part of a scan, and a text that has not called it by then will not.
const maxJudged = 1000

func (s *scanner) mayJudge(name string) bool {
	s.judged[name]++
	return s.judged[name] <= maxJudged
}

// keep records a reference, unless an earlier one says the same.
func (s *scanner) keep(at span, ref sense) {
	if !s.seen[ref] {
		s.seen[ref] = true
		s.references = append(s.references, reference{ref, s.number, excerpt(s.line, at.start)})
	}
}
