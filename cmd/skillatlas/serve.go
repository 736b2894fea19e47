package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/web"
)

type serveFlags struct {
	sourceFlags
	addr string
	demo bool
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve [SOURCE...]",
		Short: "Serve the dashboard",
		Example: `  skillatlas serve
  skillatlas serve --demo`,
		RunE: flags.serve,
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:7077", "the address to listen on")
	cmd.Flags().BoolVar(&flags.demo, "demo", false, "serve two example repositories")
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command, sources []string) (err error) {
	if f.demo {
		dir, err := os.MkdirTemp("", "skillatlas-demo-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		examples, err := demo.Extract(dir)
		if err != nil {
			return err
		}
		sources = append(examples, sources...)
	}
	options, access := f.options(sources), web.Options{Shared: !web.IsLoopback(f.addr)}
	options.HideLocal = access.Shared
	if f.demo {
		options.CacheDir = "" // its folder is new each time
	}
	live, err := index.Start(cmd.Context(), options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, live.Close()) }()
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", f.addr)
	if err != nil {
		return err
	}
	cmd.Println("skillatlas is at http://" + listener.Addr().String())
	go reportProgress(cmd.Context(), cmd.ErrOrStderr(), live)
	return web.Serve(cmd.Context(), listener, live, access)
}

// reportProgress keeps one line up to date on a terminal, and ends with a summary.
func reportProgress(ctx context.Context, w io.Writer, live *index.Live) {
	started, clear := time.Now(), ""
	if isTerminal(w) {
		clear = "\r\x1b[K"
	}
	for {
		snapshot, progress, changed := live.State()
		switch {
		case progress.Ready:
			_, _ = fmt.Fprintf(w, "%sIndexed %s from %s in %.1f s.\n", clear, counted(len(snapshot.Items), "item"), counted(len(snapshot.Repos), "source"), time.Since(started).Seconds())
			return
		case clear != "" && progress.Read:
			_, _ = fmt.Fprintf(w, "%sIndexing the text: %d of %d", clear, progress.Done, progress.Total)
		case clear != "":
			_, _ = fmt.Fprintf(w, "%sReading sources: %d of %d", clear, progress.Done, progress.Total)
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
	}
}
