package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
)

// reportProgress prints the state of the index until ctx ends. On a terminal it redraws one line while the sources are indexed and
// embeddings are computed. It also prints a line whenever a source starts or stops failing.
func reportProgress(ctx context.Context, w io.Writer, live *index.Live) {
	started, wipe := time.Now(), ""
	if isTerminal(w) {
		wipe = "\r\x1b[K"
	}
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(w, wipe+format, args...) }
	ready, making, said := false, false, map[string]string{}
	sayOnce := func(subject, trouble string) {
		if trouble != said[subject] {
			say("%s\n", display.Printable(cmp.Or(trouble, subject+" works again.")))
		}
		said[subject] = trouble
	}
	for {
		snapshot, progress, changed := live.State()
		sayOnce("The index", progress.Notice)
		sayOnce("The model", modelErrorMessage(progress))
		for _, repo := range snapshot.Repos {
			sayOnce("Source "+repo.Name, cmp.Or(repo.Error, repo.Notice))
			if repo.Polling != "" {
				sayOnce(repo.Polling, "Polling for changes, since "+repo.Polling+". The Sources page shows where.")
			}
		}
		switch {
		case ready && wipe != "" && (making || formatEmbeddingProgress(progress) != ""):
			making = formatEmbeddingProgress(progress) != ""
			say("%s", formatEmbeddingProgress(progress))
		case ready:
		case progress.Ready:
			ready = true
			say("Indexed %s from %s in %.1f s.\n", display.Counted(len(snapshot.Items), "item"), display.Counted(len(snapshot.Repos), "source"),
				time.Since(started).Seconds())
		case wipe != "" && progress.Read:
			say("Indexing the text: %d of %d", progress.Done, progress.Total)
		case wipe != "":
			say("Reading sources: %d of %d", progress.Done, progress.Total)
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
	}
}
