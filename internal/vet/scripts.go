package vet

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
)

// Concern says why an approver would want to read a line.
type Concern string

// The concerns, in the order in which a report lists them.
const (
	Installs    Concern = "packages"
	Reaches     Concern = "network"
	Credentials Concern = "credentials"
	ChangesPath Concern = "path"
	Outside     Concern = "outside"
)

// Concerns lists every concern.
var Concerns = []Concern{Installs, Reaches, Credentials, ChangesPath, Outside}

// Heading names the concern in a report.
func (c Concern) Heading() string {
	return map[Concern]string{
		Installs: "Packages installed or fetched", Reaches: "Hosts and network calls", Credentials: "Credentials",
		ChangesPath: "Changes to the PATH", Outside: "Files and settings outside the project",
	}[c]
}

// ScriptLine is a line that an approver would want to read.
type ScriptLine struct {
	Concern Concern `json:"concern"`
	Path    string  `json:"path"`
	Line    int     `json:"line"`
	// What is the claim, as in "reads ANTHROPIC_API_KEY". Text is the line itself, masked and shortened.
	What string `json:"what"`
	Text string `json:"text"`
}

// ScriptFile is a file that a command starts, directly or through other files. From and Line say where it is started or imported.
type ScriptFile struct {
	Path string `json:"path"`
	From string `json:"from"`
	Line int    `json:"line"`
}

// ScriptGap is something that runs but could not be followed or read. Why is a whole sentence.
type ScriptGap struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Why  string `json:"why"`
}

// Scripts is what following a command found. Paths start at the top of the tree.
type Scripts struct {
	Files []ScriptFile `json:"files"`
	Lines []ScriptLine `json:"lines"`
	Gaps  []ScriptGap  `json:"gaps"`
}

// ScriptLines follows a shell command, which stands at a line of the file from, to the files that it starts. root is the plugin's
// folder, or "" for a command of the project. If args are given, command is a program and no shell reads them. Nothing is run.
func ScriptLines(tree *source.Tree, root, from string, line int, command string, args ...string) Scripts {
	f := &follower{tree: tree, root: root, seen: map[string]bool{}, found: Scripts{[]ScriptFile{}, []ScriptLine{}, []ScriptGap{}}}
	shown := redact.Text(strings.Join(append([]string{command}, args...), " "), redact.Config)
	f.project = inTree + "/."
	if folder, _, found := strings.Cut(from, "/.claude/"); found {
		f.project += "/" + folder
	} else if path.Base(from) == ".mcp.json" {
		f.project += "/" + path.Dir(from)
	}
	f.shown.WriteString(shown)
	sh := f.newShell(&scriptText{path: from, masked: shown, lines: []string{shown}, onlyLine: max(line, 1)}, nil)
	if len(args) == 0 {
		sh.run(command)
	} else {
		words := append([]string{command}, args...)
		for i, word := range words {
			words[i] = placeholder.ReplaceAllStringFunc(word, func(name string) string { return sh.variable(strings.Trim(name, "${}")) })
		}
		sh.call(line, words)
	}
	slices.SortStableFunc(f.found.Lines, func(a, b ScriptLine) int {
		return cmp.Or(slices.Index(Concerns, a.Concern)-slices.Index(Concerns, b.Concern), cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	return f.found
}

// These limits keep the work for one command small, whatever the files hold.
const (
	maxScriptFiles = 100
	maxScriptBytes = 512 << 10
	maxScriptLines = 500
	maxInlineDepth = 4
	maxQuoted      = 200
	maxValueBytes  = 4096
)

// In the value of a shell word, inTree stands for the top of the tree and computed for a part that is known only at run time.
const (
	inTree   = "\x01"
	computed = "\x02"
)

var (
	placeholder = regexp.MustCompile(`\$\{\w+\}`)
	// scriptLanguages maps file extensions and interpreters to the languages that are read.
	scriptLanguages = map[string]string{
		".sh": "shell", ".bash": "shell", ".zsh": "shell", "sh": "shell", "bash": "shell", "zsh": "shell", "dash": "shell",
		"source": "shell", ".": "shell", ".py": "python", "python": "python", "py": "python",
		".js": "js", ".mjs": "js", ".cjs": "js", ".ts": "js", ".mts": "js", "node": "js", "bun": "js", "deno": "js", "tsx": "js", "ts-node": "js",
		".rb": "other", ".pl": "other", ".ps1": "other", "ruby": "other", "perl": "other", "pwsh": "other", "powershell": "other", "php": "other",
	}
)

// programName drops the folder and the version, so that /usr/bin/python3.12 is python.
func programName(word string) string {
	return cmp.Or(strings.TrimRight(path.Base(word), "0123456789."), word)
}

// follower holds the state of following one command.
type follower struct {
	tree  *source.Tree
	root  string
	seen  map[string]bool
	depth int
	// project is the folder of the project that declares the command, as the value of a shell word.
	project string
	// shown holds the masked text of everything that was read.
	shown strings.Builder
	found Scripts
}

// scriptText is a file, or a command inside a file, as it may be shown.
type scriptText struct {
	path, masked string
	lines        []string
	// onlyLine is set for a command, all of whose claims cite the line that declares it.
	onlyLine int
	// isCode is set for Python and JavaScript, where a bare word is never a secret.
	isCode bool
}

// claim records a line. Of the details, only those that survive masking are named.
func (f *follower) claim(in *scriptText, line int, concern Concern, what string, details ...string) {
	details = slices.DeleteFunc(slices.Clone(details), func(detail string) bool {
		isMasked := func(part string) bool { return part != "~" && !strings.Contains(f.shown.String(), part) }
		return detail == "" || slices.ContainsFunc(strings.Split(detail, "/"), isMasked)
	})
	if len(details) > 0 {
		what += ": " + model.Shorten(strings.Join(slices.Compact(details), ", "), 120)
	}
	found := ScriptLine{Concern: concern, Path: in.path, Line: cmp.Or(in.onlyLine, line), What: what}
	if len(f.found.Lines) >= maxScriptLines {
		f.gap(in, line, "There are more lines to read than are listed.")
		return
	}
	found.Text = in.quote(line)
	if !slices.Contains(f.found.Lines, found) {
		f.found.Lines = append(f.found.Lines, found)
	}
}

// quote returns a line, with the next ones if it ends in the middle of a call.
func (t *scriptText) quote(line int) string {
	text := ""
	for _, next := range t.lines[max(min(line, len(t.lines)), 1)-1:] {
		text = strings.TrimSuffix(text, `\`) + " " + strings.TrimSpace(next)
		if len(text) > maxQuoted || !strings.ContainsAny(text[len(text)-1:], `\([,`) {
			break
		}
	}
	if text = strings.TrimSpace(text); !t.isCode {
		text = redact.Text(text, redact.Config)
	}
	return model.Shorten(text, maxQuoted)
}

// gap records what was not followed, once for each file and reason.
func (f *follower) gap(in *scriptText, line int, why string) {
	if !slices.ContainsFunc(f.found.Gaps, func(g ScriptGap) bool { return g.Path == in.path && g.Why == why }) {
		f.found.Gaps = append(f.found.Gaps, ScriptGap{in.path, cmp.Or(in.onlyLine, line), why})
	}
}

// isFile reports whether a file exists and may be shown.
func (f *follower) isFile(name string) bool {
	real, isDir, err := f.tree.Resolve(name)
	return err == nil && !isDir && !f.tree.Excluded(name, false) && !f.tree.Excluded(real, false)
}

// start reads a file that a line starts. language is that of its interpreter, or "". caller is set if a shell sources the file.
func (f *follower) start(in *scriptText, line int, name, language string, args []string, caller *shell) {
	real, isDir, err := f.tree.Resolve(name)
	switch {
	case f.tree.Excluded(name, false), err == nil && f.tree.Excluded(real, isDir):
		f.gap(in, line, "It starts a file that is private, excluded or not shared.")
		return
	case errors.Is(err, fs.ErrNotExist) && strings.Contains(in.masked, path.Base(name)):
		f.gap(in, line, "It starts "+name+", which is not among the files.")
		return
	case err != nil || isDir:
		f.gap(in, line, "It starts something that is not a file of this source.")
		return
	}
	key := strings.Join(append([]string{real}, slices.DeleteFunc(slices.Clone(args), isNotInTree)...), "\n")
	if f.seen[key] {
		return
	}
	if len(f.seen) >= maxScriptFiles {
		f.gap(in, line, "It starts more files than are followed.")
		return
	}
	f.seen[key] = true
	if !slices.ContainsFunc(f.found.Files, func(file ScriptFile) bool { return file.Path == real }) {
		f.found.Files = append(f.found.Files, ScriptFile{real, in.path, cmp.Or(in.onlyLine, line)})
	}
	data, err := f.tree.Read(real)
	text, _ := source.Text(data)
	switch {
	case strings.Contains(text, "\x00"):
		f.gap(in, line, "It starts "+real+", which is a binary.")
		return
	case err != nil || len(text) > maxScriptBytes:
		f.gap(in, line, "It starts "+real+", which is too large or cannot be read.")
		return
	}
	file := &scriptText{path: real, masked: parse.MaskFile(real, text)}
	f.shown.WriteString(file.masked)
	file.lines = strings.Split(file.masked, "\n")
	switch language = cmp.Or(language, shebangLanguage(text), scriptLanguages[path.Ext(real)]); language {
	case "shell":
		sh := f.newShell(file, args)
		if caller != nil {
			sh.variables, sh.folder, sh.self = caller.variables, caller.folder, caller.self
		}
		sh.run(text)
	case "python", "js":
		file.isCode = true
		f.readCode(file, text, language == "python", 0)
	default:
		f.gap(in, line, "It starts "+real+", whose language is not read.")
	}
}

func isNotInTree(word string) bool { return !strings.HasPrefix(word, inTree) }

func shebangLanguage(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(first, "#!") {
		return ""
	}
	for word := range strings.FieldsSeq(first[2:]) {
		if language := scriptLanguages[programName(word)]; language != "" {
			return language
		}
	}
	return ""
}
