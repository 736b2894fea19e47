package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/web/site"
)

// pagesLimit is the size of the largest site that GitHub Pages publishes.
const pagesLimit = 1e9

func newSiteCommand() *cobra.Command {
	var options site.Options
	cmd := &cobra.Command{
		Use:   "site DIR [SOURCE...]",
		Short: "Write a catalogue that needs no server",
		Long: `Write a catalogue into DIR: static pages with search, topics and install lines. It works
on GitHub or GitLab Pages, under any path, and from disk. It holds only what git
tracks, and no personal or excluded file.`,
		Example: `  skillatlas site public
  skillatlas site --findings /tmp/catalogue ~/src`,
		Args: requireArgument("a folder to write to"),
		RunE: func(cmd *cobra.Command, args []string) error { return writeSite(cmd, args[0], args[1:], options) },
	}
	cmd.Flags().BoolVar(&options.Findings, "findings", false, "publish findings and conflicts too")
	addConfigFlag(cmd)
	addVerdictsFlag(cmd)
	return cmd
}

func writeSite(cmd *cobra.Command, dir string, sources []string, options site.Options) error {
	if dir == "" || looksRemote.MatchString(dir) {
		return errors.New("the first argument is the folder to write to. Usage: " + cmd.UseLine())
	}
	limitHeap(func() int { return siteHeap })
	reading, err := new(sourceFlags).indexOptions(cmd, sources)
	if err != nil {
		return err
	}
	reading.Audience = model.ForPublic
	if reading.Omit, err = site.Own(dir); err != nil {
		return err
	}
	snapshot, err := index.Build(cmd.Context(), reading)
	if err != nil {
		return err
	}
	untracked, err := snapshot.Untracked(cmd.Context())
	if err != nil {
		return err
	}
	files, err := site.Make(cmd.Context(), snapshot, options)
	if err != nil {
		return err
	}
	outcome, err := site.Write(cmd.Context(), dir, files)
	if err != nil {
		return err
	}
	for _, name := range outcome.Kept {
		cmd.PrintErrf("%s is no longer part of the catalogue. It was changed, so it stays.\n", printableLines(filepath.Join(dir, name)))
	}
	if untracked > 0 {
		cmd.Printf("Left out %s that git does not track, apart from what it ignores.\n", display.Counted(untracked, "file"))
	}
	if outcome.Size > pagesLimit {
		cmd.PrintErrln("This is more than the 1 GB that GitHub Pages publishes. Name fewer sources, or exclude folders in .skillatlas.yaml.")
	}
	cmd.Printf("Items: %d. Files: %d (%.1f MB), %d written, %d removed.\nOpen %s\n", len(snapshot.Items), len(files),
		float64(outcome.Size)/1e6, outcome.Written, outcome.Removed, printableLines(filepath.Join(dir, "index.html")))
	return nil
}
