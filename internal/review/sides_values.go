package review

import (
	"encoding/json"
	"reflect"

	"github.com/skillatlas/skillatlas/index/reading"
)

// revalued returns those of some names that have another value after a change, in the object at some keys of a JSON file.
// It compares the values unmasked, and gives none away.
func revalued(before, after *reading.Repo, file string, keys, names []string) (found []string) {
	if len(names) == 0 {
		return nil
	}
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
