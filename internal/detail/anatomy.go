package detail

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/internal/health"
)

// Anatomy is the structure of a skill: its outline, its files, and what each stage of loading costs.
type Anatomy struct {
	// Steps gives the token cost of the three stages in which a skill loads: the description, the body and the supporting files.
	Steps   []health.Share `json:"steps"`
	Outline []Heading      `json:"outline"`
	// Files is sorted by folder, ready to be shown as a tree.
	Files []SkillFile `json:"files"`
	// Pauses are the lines at which the skill waits for the user.
	Pauses []Quote         `json:"pauses"`
	Notes  []model.Finding `json:"notes"`
}

// Heading is an entry of an outline.
type Heading struct {
	Quote
	// Depth is the heading's nesting level in the outline, starting at 0.
	Depth int `json:"depth"`
	// Pauses is true if the text directly under this heading waits for the user.
	Pauses bool `json:"pauses,omitempty"`
}

// Quote is a line of an item's file.
type Quote struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// SkillFile is one of a skill's supporting files, or a file that the skill refers to but that does not exist.
type SkillFile struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
	// Role is the file's likely purpose, guessed from the file's name and folder.
	Role string `json:"role"`
	// State is "linked", "unlinked" or "missing".
	State string `json:"state"`
	// Line is set for a missing file, and is the line of the skill that refers to the file.
	Line int `json:"line,omitempty"`
}

const (
	outlineDepth  = 3
	outlineLength = 120
	pausesShown   = 40
)

// AnatomyOf returns a skill's outline, its files and their sizes in tokens.
func AnatomyOf(s *index.Snapshot, id string) (Anatomy, error) {
	skill, err := s.ItemByID(id)
	if err != nil {
		return Anatomy{}, err
	}
	if skill.Kind != model.Skill {
		return Anatomy{}, question.NotFound("%s is not a skill", skill.Name)
	}
	anatomy := Anatomy{Files: listSkillFiles(skill), Pauses: []Quote{}, Notes: []model.Finding{}, Steps: []health.Share{
		{Label: "Listing entry", Kind: model.Skill},
		{Label: "Body", Kind: model.Skill, Items: 1, Tokens: model.Tokens(skill.Body)},
		{Label: "Other files", Kind: model.Skill, Items: len(skill.Files), Tokens: index.SupportingTokens(skill)},
	}}
	if skill.Choosable() {
		anatomy.Steps[0].Items, anatomy.Steps[0].Tokens = 1, model.EntryTokens(skill.Name, skill.Listing())
	}
	lines, pauses := strings.Split(skill.Source, "\n"), lint.Pauses(skill)
	for _, line := range pauses[:min(len(pauses), pausesShown)] {
		anatomy.Pauses = append(anatomy.Pauses, Quote{Line: line, Text: model.Shorten(strings.TrimLeft(lines[line-1], " \t>-#"), 200)})
	}
	anatomy.Outline = buildHeadingOutline(skill, pauses)
	for _, finding := range s.Repo(skill.Repo).Findings {
		if finding.Item == id && finding.Silenced == "" && lint.AboutAnatomy(finding.Rule) {
			anatomy.Notes = append(anatomy.Notes, finding)
		}
	}
	return anatomy, nil
}

func buildHeadingOutline(skill *model.Item, pauses []int) []Heading {
	headings := []Heading{}
	var open []int
	for line := range text.Lines(skill.Body, skill.BodyLine) {
		level, title := line.Heading()
		if title == "" {
			continue
		}
		open = append(slices.DeleteFunc(open, func(above int) bool { return above >= level }), level)
		if len(open) <= outlineDepth && len(headings) < outlineLength {
			headings = append(headings, Heading{Quote: Quote{Line: line.Number, Text: model.Shorten(title, 120)}, Depth: len(open) - 1})
		}
	}
	for _, pause := range pauses {
		if after, _ := slices.BinarySearchFunc(headings, pause+1, func(h Heading, line int) int { return h.Line - line }); after > 0 {
			headings[after-1].Pauses = true
		}
	}
	return headings
}

func listSkillFiles(skill *model.Item) []SkillFile {
	linked, missing := lint.References(skill)
	home := path.Dir(skill.Path) + "/"
	all := []SkillFile{}
	for _, file := range skill.Files {
		listed := SkillFile{Path: file.Path, Size: file.Size, Role: guessFileRole(strings.TrimPrefix(file.Path, home)), State: "unlinked"}
		if linked[file.Path] {
			listed.State = "linked"
		}
		all = append(all, listed)
	}
	for _, file := range missing {
		if !slices.ContainsFunc(all, func(listed SkillFile) bool { return listed.Path == file.Path }) {
			all = append(all, SkillFile{Path: file.Path, Role: guessFileRole(strings.TrimPrefix(file.Path, home)), State: "missing",
				Line: file.Line})
		}
	}
	slices.SortStableFunc(all, func(a, b SkillFile) int {
		return slices.Compare(strings.Split(path.Dir(a.Path), "/"), strings.Split(path.Dir(b.Path), "/"))
	})
	return all
}

// roles lists the words that suggest a supporting file's purpose. The entries are tried in order, first against the file's name and then
// against the names of the file's folders.
var roles = []struct{ role, words string }{
	{"licence", "license licence notice"},
	{"documentation", "readme changelog"},
	{"memory", "memory memories learnings lessons journal history"},
	{"persona", "persona voice tone personality style"},
	{"hard rules", "rule rules constraints guardrails policy policies"},
	{"examples", "example examples sample samples"},
	{"template", "template templates tmpl"},
	{"tests", "test tests eval evals fixtures"},
	{"workflow", "workflow workflows phase phases step steps checklist process playbook"},
	{"reference", "reference references docs resources glossary"},
}

var rolesByExtension = []struct{ role, extensions string }{
	{"script", ".sh .bash .py .js .mjs .cjs .ts .rb .go .ps1"},
	{"reference", ".md .txt"},
	{"data", ".json .yaml .yml .csv .toml .xml .sql"},
}

func guessFileRole(name string) string {
	name = strings.ToLower(name)
	fallback := "asset"
	for _, candidate := range rolesByExtension {
		if slices.Contains(strings.Fields(candidate.extensions), path.Ext(name)) {
			fallback = candidate.role
		}
	}
	places := []string{path.Base(name), path.Dir(name)}
	if fallback == "script" { // A script's name is ignored: init-memory.sh is not a memory file.
		places = places[1:]
	}
	for _, place := range places {
		words := strings.FieldsFunc(place, func(r rune) bool { return r < 'a' || r > 'z' })
		for _, candidate := range roles {
			if slices.ContainsFunc(strings.Fields(candidate.words), func(word string) bool { return slices.Contains(words, word) }) {
				return candidate.role
			}
		}
	}
	return fallback
}
