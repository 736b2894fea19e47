// Package views renders the dashboard's pages from typed data. It does no I/O.
package views

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/views/link"
)

// Frame is the data that every page needs in addition to its own, such as its address and the list of repositories.
type Frame struct {
	// Path and Query are the page's address, which holds all of its state.
	Path  string
	Query url.Values

	Progress index.Progress
	Repos    []model.Repo
	Contexts []*model.Context
	// Usage holds the statistics on how often items are used. It is nil if no usage records were loaded.
	Usage *index.Usage
	// AssetVersion is the hash in the URLs of the style sheet and the scripts.
	AssetVersion string
	// Catalogue is set when the page is rendered for the static site, and is nil when the server renders the page.
	Catalogue *Catalogue
	// IsEmpty reports whether the page at a route has nothing to show.
	IsEmpty func(route string) bool

	// usual is the most common load status in the list that is being rendered. Rows with this status get no badge.
	usual model.Status
}

func (f Frame) get(key string) string { return f.Query.Get(key) }

func (f Frame) has(key, value string) bool { return slices.Contains(f.Query[key], value) }

// with returns this page's address with some query keys changed. pairs alternates keys and values, and an empty value removes its key. The
// offset is dropped, so that a list starts again at its first page.
func (f Frame) with(pairs ...string) string {
	query := url.Values{}
	maps.Copy(query, f.Query)
	query.Del("offset")
	for i := 0; i+1 < len(pairs); i += 2 {
		query.Del(pairs[i])
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	return link.With(f.Path, query)
}

// only returns the part of this page's query that has the given keys.
func (f Frame) only(keys []string) url.Values {
	query := maps.Clone(f.Query)
	maps.DeleteFunc(query, func(key string, _ []string) bool { return !slices.Contains(keys, key) })
	return query
}

// choose returns this page's address with key set to value, or with key removed if it already has that value.
func (f Frame) choose(key, value string) string {
	if f.has(key, value) {
		value = ""
	}
	return f.with(key, value)
}

// toggle returns this page's address with value added to the values of key, or removed if it is already among them.
func (f Frame) toggle(key, value string) string {
	values := slices.DeleteFunc(slices.Clone(f.Query[key]), func(v string) bool { return v == value })
	if !f.has(key, value) {
		values = append(values, value)
	}
	query := url.Values{}
	maps.Copy(query, f.Query)
	f.Query, query[key] = query, values
	return f.with()
}

func (f Frame) manyRepos() bool { return len(f.Repos) > 1 }

// place returns a file's path for display. The repository's name is put in front if the dashboard shows several repositories.
func (f Frame) place(repo, path string) string {
	if f.pathPrefix(repo) == "" && f.manyRepos() && !slices.Equal(f.Query["repo"], []string{repo}) {
		return repo + "/" + path
	}
	return f.pathPrefix(repo) + path
}

// pathPrefix returns the text to show before the paths of a repository's files, such as "~/". Only the home folder has a prefix, and the
// home folder is always first in Repos.
func (f Frame) pathPrefix(repo string) string {
	if len(f.Repos) > 0 && f.Repos[0].Name == repo {
		return f.Repos[0].PathPrefix
	}
	return ""
}

func (f Frame) reposThat(test func(model.Repo) bool) []model.Repo {
	return slices.DeleteFunc(slices.Clone(f.Repos), func(r model.Repo) bool { return !test(r) })
}

func (f Frame) personalRead() bool {
	return slices.ContainsFunc(f.Repos, func(r model.Repo) bool { return r.Personal })
}

// tab is one link in a tab bar.
type tab struct {
	label, address string
	// note is a count to show beside the tab's label. It may be empty.
	note string
	// empty is set if the tab's page has nothing to show. Such a tab appears only while it is the current one.
	empty bool
}

func (t tab) isAt(path string) bool { return strings.Split(t.address, "?")[0] == path }

// tab returns the tab of a route. pairs alternates the keys and values of its query.
func (f Frame) tab(label, route string, pairs ...string) tab {
	return tab{label: label, address: link.To(route, pairs...), empty: f.IsEmpty(route)}
}
