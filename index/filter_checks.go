package index

import (
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/typo"
)

// The checks in this file refuse a filter that names something unknown, so that a typo never looks like an empty result.
// Each accepts "", which means that the filter is not set.

// CheckRepo returns an ErrNotFound if no repository has the name.
func (s *Snapshot) CheckRepo(name string) error {
	if name == "" || s.Repo(name) != nil {
		return nil
	}
	names := make([]string, len(s.Repos))
	for i, repo := range s.Repos {
		names[i] = repo.Name
	}
	return UnknownName("repository", name, names)
}

// CheckPlugin returns an ErrNotFound if no item belongs to a plugin with the name.
func (s *Snapshot) CheckPlugin(name string) error {
	if name == "" {
		return nil
	}
	var plugins []string
	for _, item := range s.Items {
		if item.Plugin == name {
			return nil
		}
		if len(plugins) == 0 || plugins[len(plugins)-1] != item.Plugin {
			plugins = append(plugins, item.Plugin)
		}
	}
	return UnknownName("plugin", name, plugins)
}

// CheckItem returns an ErrNotFound if no item has the id.
func (s *Snapshot) CheckItem(id string) error {
	if id == "" {
		return nil
	}
	_, err := s.ItemByID(id)
	return err
}

// UnknownName returns the ErrNotFound for a name that is not among the known ones. It suggests a known name that is close.
func UnknownName(noun, name string, known []string) error {
	suggestion := ""
	if meant := typo.Meant(name, known...); meant != "" {
		suggestion = "; did you mean " + meant + "?"
	}
	return question.NotFound("no %s is named %q%s", noun, model.Shorten(name, 80), suggestion)
}
