package health

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// The states by which coverage rows can be filtered.
const (
	Gap     = "gap"
	Drifted = "drifted"
)

// Coverage is a table that shows which coding assistants can find each skill of one repository.
type Coverage struct {
	Repo string `json:"repo"`
	// Repos lists the repositories that have files for a coding assistant other than Claude Code.
	Repos []string `json:"repos"`
	// Assistants lists the coding assistants that the repository has files for. Every row has one cell for each assistant.
	Assistants []string `json:"assistants"`
	question.Paging
	Rows []CoverageRow `json:"rows"`
	// Skills, Gaps and Drifts count, before filtering, all rows, the rows whose skill some assistant lacks, and the rows whose copies
	// differ.
	Skills int `json:"skills"`
	Gaps   int `json:"gaps"`
	Drifts int `json:"drifts"`
}

// CoverageRow is one skill name in one project folder, across all assistants.
type CoverageRow struct {
	Name string `json:"name"`
	Root string `json:"root"`
	// Copies lists the separate files that define a skill with this name.
	Copies  []model.Ref    `json:"copies"`
	Cells   []CoverageCell `json:"cells"`
	Gap     bool           `json:"gap"`
	Drifted bool           `json:"drifted"`
	// Family is the id of the set of copies whose page shows how the skill's copies differ. It is empty if there is no such set.
	Family string `json:"family,omitempty"`
}

// CoverageCell lists the copies of a skill that one assistant finds.
type CoverageCell struct {
	Assistant string         `json:"assistant"`
	Found     []CoverageFind `json:"found"`
}

// CoverageFind is one copy, with the first folder in which an assistant finds it.
type CoverageFind struct {
	Item   string `json:"item"`
	Folder string `json:"folder"`
	// Version is the same for copies with the same content, and counts from 1.
	Version int `json:"version"`
}

// Answer returns the table of which assistants find each skill of a repository, with the problem rows first. By default it uses the first
// repository that has such a table.
func (q CoverageQuery) Answer(_ context.Context, s *index.Snapshot) (Coverage, error) {
	if err := cmp.Or(question.OneOf("state", q.State, Gap, Drifted), s.CheckRepo(q.Repo)); err != nil {
		return Coverage{}, err
	}
	table := Coverage{Repo: q.Repo, Repos: []string{}, Assistants: []string{}}
	for _, repo := range s.Repos {
		used := slices.DeleteFunc(vocab.AssistantIDs(), func(id string) bool { return !repo.Uses(id) })
		if slices.ContainsFunc(used, func(id string) bool { return id != model.ClaudeCode }) {
			table.Repos, table.Repo = append(table.Repos, repo.Name), cmp.Or(table.Repo, repo.Name)
		}
		if repo.Name == table.Repo {
			table.Assistants = used
		}
	}
	rows := buildCoverageRows(s, table.Repo, table.Assistants)
	for _, row := range rows {
		table.Skills, table.Gaps, table.Drifts = table.Skills+1, table.Gaps+boolToInt(row.Gap), table.Drifts+boolToInt(row.Drifted)
	}
	rows = slices.DeleteFunc(rows, func(row CoverageRow) bool { return q.State == Gap && !row.Gap || q.State == Drifted && !row.Drifted })
	table.Rows, table.Paging = question.Cut(rows, q.Page)
	return table, nil
}

func boolToInt(test bool) int {
	if test {
		return 1
	}
	return 0
}

// coverageRowKey identifies a coverage row: the project folder where assistants start, and the name of the skill's folder.
type coverageRowKey struct{ root, name string }

func coverageRowKeyOf(reading model.Reading) coverageRowKey {
	return coverageRowKey{reading.Root, path.Base(path.Dir(reading.Path))}
}

func buildCoverageRows(s *index.Snapshot, repo string, assistants []string) (rows []CoverageRow) {
	copies, inPlugins := map[coverageRowKey][]*model.Item{}, map[string][]*model.Item{}
	for _, item := range s.Items {
		if item.Repo != repo || item.Aside != "" {
			continue
		}
		if item.Kind == model.Skill && item.Plugin != "" && item.ReadBy(model.ClaudeCode) {
			name := path.Base(path.Dir(item.Placements[0].Path))
			inPlugins[name] = append(inPlugins[name], item)
		}
		for _, reading := range item.Readings {
			if at := coverageRowKeyOf(reading); path.Base(reading.Path) == "SKILL.md" && !slices.Contains(copies[at], item) {
				copies[at] = append(copies[at], item)
			}
		}
	}
	families := map[string]string{}
	for _, family := range s.Families {
		for _, member := range family.Members {
			families[member] = family.ID
		}
	}
	for at, items := range copies {
		// Claude Code may have the skill from one of the repository's plugins instead.
		if !slices.ContainsFunc(items, func(it *model.Item) bool { return it.ReadBy(model.ClaudeCode) }) {
			items = append(items, inPlugins[at.name]...)
		}
		row := buildCoverageRow(at, items, assistants)
		if family := families[items[0].ID]; !slices.ContainsFunc(items, func(it *model.Item) bool { return families[it.ID] != family }) {
			row.Family = family
		}
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b CoverageRow) int {
		return cmp.Or(boolToInt(b.Drifted)-boolToInt(a.Drifted), boolToInt(b.Gap)-boolToInt(a.Gap), cmp.Compare(a.Root, b.Root),
			cmp.Compare(a.Name, b.Name))
	})
	return rows
}

func buildCoverageRow(at coverageRowKey, items []*model.Item, assistants []string) CoverageRow {
	row := CoverageRow{Name: at.name, Root: at.root}
	var versions []*model.Item
	versionOf := map[*model.Item]int{}
	for _, item := range items {
		version := slices.IndexFunc(versions, item.SameContent)
		if version < 0 {
			version, versions = len(versions), append(versions, item)
		}
		versionOf[item], row.Copies = version+1, append(row.Copies, item.Ref())
	}
	row.Drifted = len(versions) > 1
	for _, assistant := range assistants {
		cell := CoverageCell{Assistant: assistant, Found: []CoverageFind{}}
		for _, item := range items {
			if folder, found := folderReadByAssistant(item, at, assistant); found {
				cell.Found = append(cell.Found, CoverageFind{item.ID, folder, versionOf[item]})
			}
		}
		row.Cells, row.Gap = append(row.Cells, cell), row.Gap || len(cell.Found) == 0
	}
	return row
}

// folderReadByAssistant tells where an assistant finds a copy: in a folder such as .agents or, for Claude Code, in a plugin.
func folderReadByAssistant(item *model.Item, at coverageRowKey, assistant string) (folder string, found bool) {
	for _, reading := range item.Readings {
		if coverageRowKeyOf(reading) == at && slices.Contains(reading.Assistants, assistant) {
			folder, _, _ = strings.Cut(strings.TrimPrefix(reading.Path, at.root+"/"), "/")
			return folder, true
		}
	}
	return "plugin " + item.Plugin, assistant == model.ClaudeCode && item.Plugin != "" && item.ReadBy(assistant)
}
