package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/internal/models"
)

// modelError wraps the reason why the model that the user named cannot be used.
type modelError struct{ error }

// addModelFlag adds the --model flag. A command without this flag never loads an embedding model.
func addModelFlag(cmd *cobra.Command) {
	cmd.Flags().String("model", "", "match by meaning with this model: `NAME|DIR|off` (default: a pulled one)")
}

// modelDir returns the folder of the embedding model that the command should use, or "" if it uses no model.
func modelDir(cmd *cobra.Command) (string, error) {
	flag := cmd.Flag("model")
	if flag == nil {
		return "", nil
	}
	store, _ := models.UserStore() // without a store, no model counts as pulled
	dir, err := store.Resolve(flag.Value.String())
	if errors.Is(err, models.ErrDamaged) && !isModelFlagSet(cmd) {
		cmd.PrintErrln(modelErrorMessage(index.Progress{ModelError: err.Error()}))
		return "", nil
	}
	return dir, err
}

func isModelFlagSet(cmd *cobra.Command) bool { return cmd.Flag("model").Value.String() != "" }

// cancelIfModelFailsToLoad cancels the command if the model that the user named fails to load. Loading happens in the background.
func cancelIfModelFailsToLoad(ctx context.Context, live *index.Live, stop context.CancelCauseFunc) {
	if err := live.WaitMeaning(ctx); err != nil && ctx.Err() == nil {
		stop(modelError{err})
	}
}

// waitForEmbeddings waits until every item has its embedding, and shows the progress. If a model that the user did not name fails, it
// prints a warning and returns no error, because search by words still works.
func waitForEmbeddings(cmd *cobra.Command, live *index.Live) error {
	line := newStatusLine(cmd.ErrOrStderr())
	defer line.show("")
	for {
		_, progress, changed := live.State()
		switch {
		case progress.ModelError != "" && isModelFlagSet(cmd):
			return errors.New(progress.ModelError)
		case progress.ModelError != "":
			line.show("")
			cmd.PrintErrln(display.Printable(modelErrorMessage(progress)))
			return nil
		case progress.Meaning != index.MeaningIndexing:
			return nil
		}
		line.show(formatEmbeddingProgress(progress))
		select {
		case <-cmd.Context().Done():
			return context.Cause(cmd.Context())
		case <-changed:
		}
	}
}

func formatEmbeddingProgress(p index.Progress) string {
	if p.Meaning != index.MeaningIndexing || p.VectorsDone == p.VectorsTotal {
		return ""
	}
	return fmt.Sprintf("Indexing by meaning %s %d of %d", progressBar(int64(p.VectorsDone), int64(p.VectorsTotal)),
		p.VectorsDone, p.VectorsTotal)
}

func modelErrorMessage(p index.Progress) string {
	if p.ModelError == "" {
		return ""
	}
	return "Matching by words alone: " + p.ModelError
}

func (t *terminalWriter) printSemanticMatchNote(found bool) {
	if found {
		t.printLine("  %s", t.applyStyle(faint, "found by meaning"))
	}
}

func shouldSuggestModelDownload(live *index.Live) bool {
	_, progress, _ := live.State()
	return progress.WantsModel()
}

func (t *terminalWriter) printModelDownloadHint(wanted bool) {
	if wanted {
		t.printLine("%s", t.applyStyle(faint, "Only words were compared. To match by meaning too, run: skillatlas model pull"))
	}
}
