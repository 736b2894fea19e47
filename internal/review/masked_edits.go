package review

import (
	"encoding/json"
	"path"
	"reflect"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/source"
)

// maskedEditLine returns the first line of a file in which only a masked value changed, or 0 if there is none.
func (r Revisions) maskedEditLine(file string) int {
	before, after := r.repos()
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

// settingLine is a line as it is written, and as it is shown with secrets masked. Indentation and commas are trimmed, since
// they change when a line is moved.
type settingLine struct{ written, shown string }

func settingLines(r *reading.Repo, file string) (lines []settingLine) {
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
			lines = append(lines, settingLine{strings.Trim(written[i], " \t\r,"), strings.Trim(shown[i], " \t\r,")})
		}
	}
	return lines
}

// changedValues returns the names whose values changed in one object of a JSON file. The keys lead to that object. It compares
// the unmasked values, but never returns them.
func (r Revisions) changedValues(file string, keys, names []string) (found []string) {
	if len(names) == 0 {
		return nil
	}
	before, after := r.repos()
	was, now := objectAt(before, file, keys), objectAt(after, file, keys)
	for _, name := range names {
		if was[name] != nil && now[name] != nil && !reflect.DeepEqual(was[name], now[name]) {
			found = append(found, name)
		}
	}
	return found
}

func objectAt(r *reading.Repo, file string, keys []string) (object map[string]any) {
	tree, err := r.Open()
	if err != nil {
		return nil
	}
	defer tree.Close()
	if data, err := tree.Read(file); err != nil || json.Unmarshal(data, &object) != nil {
		return nil
	}
	for _, key := range keys {
		object, _ = object[key].(map[string]any)
	}
	return object
}
