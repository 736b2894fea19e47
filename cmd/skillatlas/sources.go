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

func (f *sourceFlags) addSourceFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.user, "user", false, "add your personal extensions and installed plugins")
	addConfigFlag(cmd)
}

func addConfigFlag(cmd *cobra.Command) {
	cmd.Flags().String("config", "", "read sources and settings from this YAML `FILE`")
}

// indexOptions returns the options for indexing. It first fills in the command's unset flags from the environment and the config file.
func (f *sourceFlags) indexOptions(cmd *cobra.Command, arguments []string) (index.Options, error) {
	sources, err := applySettings(cmd, arguments)
	options := index.Options{
		Sources: sources, User: f.user, Verdicts: flagValueOrEmpty(cmd, "verdicts"), Usage: flagValueOrEmpty(cmd, "usage"),
	}
	if err == nil {
		options.Model, err = modelDir(cmd)
		options.ModelDeclined = options.Model == "" && cmd.Flag("model") != nil && isModelFlagSet(cmd)
	}
	// If the system has no user cache folder, nothing is cached and every run indexes from scratch.
	if dir, err := os.UserCacheDir(); err == nil {
		options.CacheDir = filepath.Join(dir, "skillatlas")
	}
	return options, err
}

// buildSnapshot reads the source repositories once and returns a snapshot, without building a search index.
func (f *sourceFlags) buildSnapshot(cmd *cobra.Command, arguments []string) (*index.Snapshot, error) {
	options, err := f.indexOptions(cmd, arguments)
	if err != nil {
		return nil, err
	}
	return index.Build(cmd.Context(), options)
}

// runWithIndexedSources indexes the source repositories and then calls work. If an embedding model is in use, it waits for the embeddings
// first.
func (f *sourceFlags) runWithIndexedSources(cmd *cobra.Command, arguments []string, work func(*index.Live, *index.Snapshot) error) error {
	options, err := f.indexOptions(cmd, arguments)
	if err != nil {
		return err
	}
	return runWithSearchableIndex(cmd, options, work)
}

func runWithSearchableIndex(cmd *cobra.Command, options index.Options, work func(*index.Live, *index.Snapshot) error) error {
	return runWithLiveIndex(cmd, options, func(live *index.Live) error {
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

// runWithLiveIndex starts a live index, runs work on it, and always closes it, because the next run can only reuse an index that was
// closed.
func runWithLiveIndex(cmd *cobra.Command, options index.Options, work func(*index.Live) error) (err error) {
	live, err := index.Start(cmd.Context(), options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, live.Close()) }()
	defer cmd.SetContext(cmd.Context())
	ctx, stop := context.WithCancelCause(cmd.Context())
	defer stop(nil)
	cmd.SetContext(ctx)
	if isModelFlagSet(cmd) {
		go cancelIfModelFailsToLoad(ctx, live, stop)
	}
	err = work(live)
	if failed, is := errors.AsType[modelError](context.Cause(ctx)); is {
		return failed
	}
	return err
}

// flagValueOrEmpty returns the value of a flag, or "" if the command has no such flag.
func flagValueOrEmpty(cmd *cobra.Command, name string) string {
	if flag := cmd.Flag(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}
