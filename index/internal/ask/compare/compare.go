// Package compare sets commands, agents and skills side by side.
package compare

import (
	"cmp"
	"slices"

	"github.com/skillatlas/skillatlas/index/internal/ask"
	"github.com/skillatlas/skillatlas/index/internal/snapshot"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/vocab"
)

const maxCompared = 4

// Items returns the table of commands, agents and skills with live counts,
// and the effective values of up to four items on the same rows.
func Items(s *snapshot.Snapshot, ids []string) (model.Comparison, error) {
	comparison := model.Comparison{Items: []model.Ref{}}
	var items []*model.Item
	for _, id := range ids {
		item, err := ask.Item(s, id)
		if err != nil {
			return comparison, err
		}
		if !slices.Contains(items, item) {
			items, comparison.Items = append(items, item), append(comparison.Items, item.Ref())
		}
	}
	if len(items) > maxCompared {
		return comparison, ask.Invalid("%d items were picked, and the limit is %d", len(items), maxCompared)
	}
	for i, item := range items {
		located := *item
		located.Path = s.Repo(item.Repo).PathPrefix + item.Path
		items[i] = &located
	}
	for _, row := range vocab.Table {
		filled := model.ComparisonRow{Group: row.Group, Title: row.Title, Cells: []model.ComparisonCell{
			countCell(s, model.Command, row.Command), countCell(s, model.Agent, row.Agent), countCell(s, model.Skill, row.Skill),
		}}
		for _, item := range items {
			value := "does not apply"
			if row.Value != nil {
				value = row.Value(item)
			} else if at := slices.IndexFunc(filled.Cells, func(c model.ComparisonCell) bool { return c.Kind == item.Kind }); at >= 0 {
				value = filled.Cells[at].Text
			}
			filled.Values = append(filled.Values, value)
			filled.Differs = filled.Differs || value != filled.Values[0]
		}
		comparison.Rows = append(comparison.Rows, filled)
	}
	comparison.Rows = append(comparison.Rows, settingRows(items)...)
	return comparison, nil
}

// settingRows has a row for each further key that one of the items sets.
func settingRows(items []*model.Item) (rows []model.ComparisonRow) {
	for _, setting := range vocab.Settings {
		if !slices.ContainsFunc(items, func(item *model.Item) bool { return setting.Value(item) != "" }) {
			continue
		}
		row := model.ComparisonRow{Group: "Other fields", Title: setting.Key, Cells: []model.ComparisonCell{}}
		for i, item := range items {
			row.Values = append(row.Values, cmp.Or(setting.Value(item), "not set"))
			row.Differs = row.Differs || row.Values[i] != row.Values[0]
		}
		rows = append(rows, row)
	}
	return rows
}

func countCell(s *snapshot.Snapshot, kind model.Kind, cell vocab.Cell) model.ComparisonCell {
	counted := model.ComparisonCell{Kind: kind, Text: cell.Text, Dagger: cell.Dagger}
	for _, key := range cell.Uses {
		capability := vocab.Capabilities[key]
		use := model.Use{Key: key, Label: capability.Label}
		for _, item := range s.Items {
			if item.Kind == kind && capability.Test(item) {
				use.Count++
			}
		}
		counted.Uses = append(counted.Uses, use)
	}
	return counted
}
