// Package fault carries what goes wrong while reading a repository to the
// lint rules, which grade and explain it.
package fault

import "fmt"

// The ids of the rules that are checked while files are read, and not afterwards by package lint.
const (
	Unreadable          = "unreadable-file"
	PastLimit           = "past-limit"
	NotUTF8             = "not-utf8"
	UTF16               = "utf-16"
	DanglingLink        = "dangling-symlink"
	LinkLeaves          = "symlink-leaves-source"
	InvalidFrontmatter  = "invalid-frontmatter"
	FrontmatterNotFirst = "frontmatter-not-first"
	LenientCRLF         = "crlf-frontmatter"
	DuplicateKey        = "duplicate-key"
	MisspeltKey         = "misspelt-key"
	CurlyQuotes         = "curly-quotes"
	Misnamed            = "misnamed-file"
	InvalidValue        = "invalid-value"
	CutByHash           = "cut-by-hash"
	IncompleteAgent     = "incomplete-agent"
	Misplaced           = "misplaced-file"
	NotLoaded           = "not-loaded"
	FileNameCase        = "file-name-case"
	RefusedName         = "refused-name"
	Shadowed            = "shadowed-name"
	DuplicateName       = "duplicate-name"
	ContestedName       = "contested-name"
	InvalidSettings     = "invalid-settings"
	OverwrittenKey      = "overwritten-key"
	InvalidManifest     = "invalid-manifest"
	DoubtfulManifest    = "doubtful-manifest"
	TwoVersions         = "two-versions"
	StopsAssistant      = "stops-assistant"
	SkippedByAssistant  = "skipped-by-assistant"
	GonePlugin          = "gone-plugin"
	RenamedPlugin       = "renamed-plugin"
	InvalidHook         = "invalid-hook"
	UnknownEvent        = "unknown-event"
	InvalidServer       = "invalid-mcp-server"
	BrokenImport        = "broken-import"
	LiteralSecret       = "literal-secret"
	InvalidConfig       = "invalid-config"
	InvalidTest         = "invalid-test"
	UnknownInTest       = "test-names-nothing"
)

// Fault is a problem found while reading a file. The lint rules later give it a severity and turn it into a finding.
type Fault struct {
	Rule    string
	Path    string
	Line    int
	Message string
	Item    string
	// Subject names what the fault is about, and becomes model.Finding.Subject. Users' baseline files and "silence" entries
	// refer to the subject, so it must hold no message text or line number.
	Subject string
}

// List collects faults.
type List []Fault

// Add records a fault of a file as a whole.
func (l *List) Add(rule, path string, line int, format string, args ...any) {
	l.AddAbout(rule, "", path, line, format, args...)
}

// AddAbout records a fault of one subject in a file, such as a key or a link.
func (l *List) AddAbout(rule, subject, path string, line int, format string, args ...any) {
	*l = append(*l, Fault{Rule: rule, Subject: subject, Path: path, Line: max(line, 1), Message: fmt.Sprintf(format, args...)})
}
