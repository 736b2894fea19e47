package review

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/reading"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Setting is one value of a settings file, or one entry of .skillatlas.yaml or of the verdicts beside it.
type Setting struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Key joins the keys above the value with dots, as in "permissions.allow". Each value of a list is a Setting.
	Key string `json:"key"`
	// Value is masked.
	Value string `json:"value"`
}

// settingsOf lists what a repository sets outside its items. The repository may be nil.
func settingsOf(r *reading.Repo) (all []Setting) {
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
		all = append(all, Setting{Path: config.File, Line: 1, Key: "exclude", Value: pattern})
	}
	for _, entry := range r.Config.Silence {
		what := strings.TrimSpace(entry.Rule+" "+cmp.Or(entry.Subject, entry.Message)) + " in " + cmp.Or(entry.Path, "every file")
		all = append(all, Setting{Path: config.File, Line: entry.Line, Key: "silence", Value: what})
	}
	for _, entry := range r.Config.Dismiss {
		all = append(all, Setting{Path: config.File, Line: entry.Line, Key: "dismiss", Value: entry.A + " and " + entry.B})
	}
	for _, entry := range r.Verdicts {
		// A pair is judged anew for each wording, so the key tells a fresh verdict from a standing one.
		all = append(all, Setting{Path: verdicts.File, Line: 1, Key: fmt.Sprintf("verdict.%s.%s", entry.Verdict, entry.Pair),
			Value: entry.A.Name + " and " + entry.B.Name})
	}
	return all
}

func flatten(all []Setting, path, key string, node *parse.Node) []Setting {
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
		all = append(all, Setting{Path: path, Line: node.Line, Key: key, Value: node.Text()})
	}
	return all
}
