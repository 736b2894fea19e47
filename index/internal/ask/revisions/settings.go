package revisions

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/config"
	"github.com/skillatlas/skillatlas/index/internal/parse"
	"github.com/skillatlas/skillatlas/index/internal/reading"
	"github.com/skillatlas/skillatlas/index/internal/verdicts"
	"github.com/skillatlas/skillatlas/index/model"
)

// Settings lists what a repository sets outside its items. The repository may be nil.
func Settings(r *reading.Repo) (all []model.Setting) {
	if r == nil {
		return nil
	}
	for _, file := range r.Catalog.Settings {
		for _, pair := range file.Root.Pairs() {
			if pair.Key != "hooks" { // those are items
				all = flatten(all, file.Path, pair.Key, pair)
			}
		}
	}
	for _, pattern := range r.Config.Exclude {
		all = append(all, model.Setting{Path: config.File, Line: 1, Key: "exclude", Value: pattern})
	}
	for _, entry := range r.Config.Silence {
		what := strings.TrimSpace(entry.Rule+" "+cmp.Or(entry.Subject, entry.Message)) + " in " + cmp.Or(entry.Path, "every file")
		all = append(all, model.Setting{Path: config.File, Line: entry.Line, Key: "silence", Value: what})
	}
	for _, entry := range r.Config.Dismiss {
		all = append(all, model.Setting{Path: config.File, Line: entry.Line, Key: "dismiss", Value: entry.A + " and " + entry.B})
	}
	for _, entry := range r.Verdicts {
		// A pair is judged anew for each wording, so the key tells a fresh verdict from a standing one.
		all = append(all, model.Setting{Path: verdicts.File, Line: 1, Key: fmt.Sprintf("verdict.%s.%s", entry.Verdict, entry.Pair),
			Value: entry.A.Name + " and " + entry.B.Name})
	}
	return all
}

func flatten(all []model.Setting, path, key string, node *parse.Node) []model.Setting {
	switch node.Shape {
	case parse.Map:
		for _, pair := range node.Pairs() {
			all = flatten(all, path, key+"."+pair.Key, pair)
		}
	case parse.List:
		for _, entry := range node.Items() {
			all = flatten(all, path, key, entry)
		}
	default:
		all = append(all, model.Setting{Path: path, Line: node.Line, Key: key, Value: node.Text()})
	}
	return all
}
