package vet

import "github.com/skillatlas/skillatlas/index/source"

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
	return Scripts{Gaps: []ScriptGap{{from, line, "The command was not followed."}}}
}
