package main

import (
	"fmt"
	"os/signal"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/internal/models"
)

func newModelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model",
		Short: "Pull, list or remove the models that match by meaning",
		Example: `  skillatlas model pull
  skillatlas model pull multilingual`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:       "pull [" + strings.Join(models.Names(), "|") + "]",
		Short:     "Download a model, by default " + models.Known[0].Name + ", from huggingface.co or HF_ENDPOINT",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: models.Names(),
		RunE:      commandWithModelArgument(pullModel),
	}, &cobra.Command{
		Use:   "list",
		Short: "List the models, and say which are pulled",
		Args:  cobra.NoArgs,
		RunE:  listModels,
	}, &cobra.Command{
		Use:       "remove NAME",
		Short:     "Delete a pulled model",
		Args:      cobra.MatchAll(requireArgument("a model's name"), cobra.MaximumNArgs(1)),
		ValidArgs: models.Names(),
		RunE:      commandWithModelArgument(removeModel),
	})
	return cmd
}

// commandWithModelArgument returns a cobra run function that calls work with the embedding model named in the first argument, or with the
// default model if there is no argument.
func commandWithModelArgument(work func(*cobra.Command, models.Store, models.Model) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		chosen, err := models.Named(append(args, models.Known[0].Name)[0])
		if err != nil {
			return err
		}
		store, err := models.UserStore()
		if err != nil {
			return err
		}
		return work(cmd, store, chosen)
	}
}

func pullModel(cmd *cobra.Command, store models.Store, m models.Model) error {
	if store.Intact(m) {
		cmd.Printf("%s is already in %s.\n", m.Name, store.Dir(m))
		return nil
	}
	hub, err := models.Hub()
	if err != nil {
		return err
	}
	cmd.PrintErrf("Pulling %s (%s, %s) from %s.\n", m.Name, m.Repository, formatMegabytes(m.Size()), hub.Host)
	line := newStatusLine(cmd.ErrOrStderr())
	ctx, stop := cmd.Context(), func() {}
	if !signal.Ignored(syscall.SIGHUP) { // a closed terminal is an interrupt, except under nohup
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	defer stop()
	err = store.Pull(ctx, hub, m, func(done int64) {
		line.show(progressBar(done, m.Size()) + " " + formatMegabytes(done) + " of " + formatMegabytes(m.Size()))
	})
	line.show("")
	if err != nil {
		return err
	}
	cmd.Printf("%s is in %s.\n", m.Name, store.Dir(m))
	if used, _ := store.Default(); used.Name != m.Name {
		cmd.Printf("%s stays the default; choose this one with --model %s.\n", used.Name, m.Name)
	} else {
		cmd.Println("serve, search, similar and mcp use it from their next start.")
	}
	return nil
}

func listModels(cmd *cobra.Command, _ []string) error {
	store, err := models.UserStore()
	if err != nil {
		return err
	}
	used, _ := store.Default()
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, m := range models.Known {
		state := "not pulled"
		if store.Has(m) && store.Check(m) != nil {
			state = "damaged; pull it again"
		} else if m.Name == used.Name {
			state = "the default, in " + store.Dir(m)
		} else if store.Has(m) {
			state = "in " + store.Dir(m)
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", m.Name, formatMegabytes(m.Size()), m.Repository, state)
	}
	return table.Flush()
}

func removeModel(cmd *cobra.Command, store models.Store, m models.Model) error {
	if err := store.Remove(m); err != nil {
		return err
	}
	cmd.Printf("Removed %s.\n", m.Name)
	return nil
}

func formatMegabytes(size int64) string { return fmt.Sprintf("%.0f MB", float64(size)/1e6) }
