package review

import (
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
)

// HiddenEdit returns the first line of a file of settings that a change alters behind a mask alone, or 0.
func HiddenEdit(before, after *reading.Repo, file string) int {
	shown, written := map[string]bool{}, map[string]bool{}
	for _, old := range settingLines(before, file) {
		shown[old.shown], written[old.written] = true, true
	}
	for i, now := range settingLines(after, file) {
		if now.shown != now.written && shown[now.shown] && !written[now.written] {
			return i + 1
		}
	}
	return 0
}

// line leaves out the indentation and the comma, which change when it is moved.
type line struct{ written, shown string }

func settingLines(r *reading.Repo, file string) (lines []line) {
	if r == nil {
		return nil
	}
	tree, err := r.Open()
	if err != nil {
		return nil
	}
	defer tree.Close()
	data, _ := tree.Read(file)
	text, _ := source.Text(data)
	var masked string
	if path.Ext(file) == ".md" {
		item := parse.Markdown(model.Agent, file, text).Item
		masked = strings.TrimSuffix(item.Source, item.Body)
	} else {
		masked = parse.JSON(file, text, new(fault.List)).Source
	}
	written, shown := strings.Split(text, "\n"), strings.Split(masked, "\n")
	for i := range min(len(written), len(shown)) {
		if i < len(shown)-1 || shown[i] != "" {
			lines = append(lines, line{strings.Trim(written[i], " \t\r,"), strings.Trim(shown[i], " \t\r,")})
		}
	}
	return lines
}
