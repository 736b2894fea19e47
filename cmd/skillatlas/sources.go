package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
)

// sourceFlags are the flags of every command that reads repositories.
type sourceFlags struct {
	user bool
}

func (f *sourceFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.user, "user", false, "add your personal extensions and installed plugins")
}

func (f *sourceFlags) options(sources []string) index.Options {
	options := index.Options{Sources: sources, User: f.user}
	// Without a cache folder everything still works, from scratch each time.
	if dir, err := os.UserCacheDir(); err == nil {
		options.CacheDir = filepath.Join(dir, "skillatlas")
	}
	return options
}

// build reads the sources once, with no search index.
func (f *sourceFlags) build(cmd *cobra.Command, sources []string) (*index.Snapshot, error) {
	return index.Build(cmd.Context(), f.options(sources))
}
