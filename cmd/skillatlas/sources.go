package main

import (
	"context"
	"errors"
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
	registerConfig(cmd)
}

func registerConfig(cmd *cobra.Command) {
	cmd.Flags().String("config", "", "read sources and settings from this YAML `FILE`")
}

// options returns the options for indexing. It first fills in the command's unset flags from the environment and the config file.
func (f *sourceFlags) options(cmd *cobra.Command, arguments []string) (index.Options, error) {
	sources, err := applySettings(cmd, arguments)
	options := index.Options{
		Sources: sources, User: f.user, Verdicts: flagText(cmd, "verdicts"), Usage: flagText(cmd, "usage"),
	}
	if err == nil {
		options.Model, err = modelDir(cmd)
		options.ModelDeclined = options.Model == "" && cmd.Flag("model") != nil && modelIsNamed(cmd)
	}
	// Without a cache folder everything still works, from scratch each time.
	if dir, err := os.UserCacheDir(); err == nil {
		options.CacheDir = filepath.Join(dir, "skillatlas")
	}
	return options, err
}

// build reads the sources once, with no search index.
func (f *sourceFlags) build(cmd *cobra.Command, arguments []string) (*index.Snapshot, error) {
	options, err := f.options(cmd, arguments)
	if err != nil {
		return nil, err
	}
	return index.Build(cmd.Context(), options)
}

// withIndex runs work once the sources are searchable, by meaning too where there is a model.
func (f *sourceFlags) withIndex(cmd *cobra.Command, arguments []string, work func(*index.Live, *index.Snapshot) error) error {
	options, err := f.options(cmd, arguments)
	if err != nil {
		return err
	}
	return withSearchable(cmd, options, work)
}

func withSearchable(cmd *cobra.Command, options index.Options, work func(*index.Live, *index.Snapshot) error) error {
	return withLive(cmd, options, func(live *index.Live) error {
		snapshot, err := live.Wait(cmd.Context())
		if err != nil {
			return err
		}
		for _, repo := range snapshot.Repos {
			if repo.Error != "" {
				return errors.New(repo.Error)
			}
		}
		if err := waitForEmbeddings(cmd, live); err != nil {
			return err
		}
		return work(live, snapshot)
	})
}

// withLive starts a live index, runs work on it, and always closes it, because the next run can only reuse an index that was closed.
func withLive(cmd *cobra.Command, options index.Options, work func(*index.Live) error) (err error) {
	live, err := index.Start(cmd.Context(), options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, live.Close()) }()
	defer cmd.SetContext(cmd.Context())
	ctx, stop := context.WithCancelCause(cmd.Context())
	defer stop(nil)
	cmd.SetContext(ctx)
	if modelIsNamed(cmd) {
		go stopOnBadModel(ctx, live, stop)
	}
	err = work(live)
	if failed, is := errors.AsType[modelError](context.Cause(ctx)); is {
		return failed
	}
	return err
}

// flagText returns the value of a flag, or "" if the command has no such flag.
func flagText(cmd *cobra.Command, name string) string {
	if flag := cmd.Flag(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}
