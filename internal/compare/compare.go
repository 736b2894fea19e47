// Package compare builds the table that explains how commands, agents and skills differ, and shows chosen items side by side in it.
package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Comparison is the table of commands, agents and skills, with the chosen
// items on the same rows.
type Comparison struct {
	Items []model.Ref `json:"items"`
	Rows  []Row       `json:"rows"`
}

// Row is one row of the comparison table: one property, described for commands, agents and skills and for each chosen item. A row for an
// extra frontmatter field of the chosen items has no Cells.
type Row struct {
	Group string `json:"group"`
	Title string `json:"title"`
	Cells []Cell `json:"cells"`
	// Values holds this row's value for each chosen item, in the order of Comparison.Items.
	Values  []string `json:"values,omitempty"`
	Differs bool     `json:"differs,omitempty"`
}

// Cell is the table's text for one property and one kind of item. Backticks in the text mark code.
type Cell struct {
	Kind model.Kind `json:"kind"`
	Text string     `json:"text"`
	// Footnote gives what widely read articles claim instead, where they differ from Text.
	Footnote string `json:"dagger,omitempty"`
	Uses     []Use  `json:"uses,omitempty"`
}

// Use counts the items that use one capability of Claude Code. Key is the value that selects those items in the "uses" search filter.
type Use struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Count int    `json:"count"`
}

const maxCompared = 4

// Items returns the table of commands, agents and skills with live counts,
// and the effective values of up to four items on the same rows.
func Items(s *index.Snapshot, ids []string) (Comparison, error) {
	comparison := Comparison{Items: []model.Ref{}}
	var items []*model.Item
	for _, id := range ids {
		item, err := s.ItemByID(id)
		if err != nil {
			return comparison, err
		}
		if !slices.Contains(items, item) {
			items, comparison.Items = append(items, item), append(comparison.Items, item.Ref())
		}
	}
	if len(items) > maxCompared {
		return comparison, question.Invalid("%d items were picked, and the limit is %d", len(items), maxCompared)
	}
	for i, item := range items {
		located := *item
		located.Path = s.Repo(item.Repo).PathPrefix + item.Path
		items[i] = &located
	}
	for _, row := range vocab.Table {
		filled := Row{Group: row.Group, Title: row.Title, Cells: []Cell{
			cellWithUsageCounts(s, model.Command, row.Command), cellWithUsageCounts(s, model.Agent, row.Agent),
			cellWithUsageCounts(s, model.Skill, row.Skill),
		}}
		for _, item := range items {
			value := "does not apply"
			if row.Value != nil {
				value = row.Value(item)
			} else if at := slices.IndexFunc(filled.Cells, func(c Cell) bool { return c.Kind == item.Kind }); at >= 0 {
				value = filled.Cells[at].Text
			}
			filled.Values = append(filled.Values, value)
			filled.Differs = filled.Differs || value != filled.Values[0]
		}
		comparison.Rows = append(comparison.Rows, filled)
	}
	comparison.Rows = append(comparison.Rows, extraFrontmatterRows(s, items)...)
	return comparison, nil
}

// extraFrontmatterRows returns one table row for each additional frontmatter key that at least one of the items sets.
func extraFrontmatterRows(s *index.Snapshot, items []*model.Item) (rows []Row) {
	hooks := vocab.Setting{Key: "hooks", Value: func(item *model.Item) string { return describeHooksOf(s, item) }}
	for _, setting := range append(slices.Clone(vocab.Settings), hooks) {
		if !slices.ContainsFunc(items, func(item *model.Item) bool { return setting.Effective(item) != "" }) {
			continue
		}
		row := Row{Group: "Other fields", Title: setting.Key, Cells: []Cell{}}
		for i, item := range items {
			row.Values = append(row.Values, cmp.Or(setting.Effective(item), setting.Default(item), "not set"))
			row.Differs = row.Differs || row.Values[i] != row.Values[0]
		}
		rows = append(rows, row)
	}
	return rows
}

// describeHooksOf describes the hooks that an item declares or, if the item is a hook, the item itself.
func describeHooksOf(s *index.Snapshot, item *model.Item) string {
	var hooks []string
	for _, hook := range s.Repo(item.Repo).Catalog.Items {
		if hook.Handler != nil && (hook.ID == item.ID || hook.Handler.Owner == item.ID) {
			hooks = append(hooks, vocab.DescribeHook(hook))
		}
	}
	slices.Sort(hooks) // Their order has no effect.
	return strings.Join(hooks, "; ")
}

func cellWithUsageCounts(s *index.Snapshot, kind model.Kind, cell vocab.Cell) Cell {
	counted := Cell{Kind: kind, Text: cell.Text, Footnote: cell.Footnote}
	for _, key := range cell.Uses {
		capability := vocab.Capabilities[key]
		use := Use{Key: key, Label: capability.Label}
		for _, item := range s.Items {
			if item.Kind == kind && capability.Test(item) {
				use.Count++
			}
		}
		counted.Uses = append(counted.Uses, use)
	}
	return counted
}
