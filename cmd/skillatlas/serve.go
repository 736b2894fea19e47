package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/disk"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/demo"
	"github.com/skillatlas/skillatlas/internal/overview"
	"github.com/skillatlas/skillatlas/web"
)

// windowsAddressInUse is WSAEADDRINUSE, which Go does not map to EADDRINUSE.
const windowsAddressInUse = syscall.Errno(10048)

type serveFlags struct {
	sourceFlags
	addr, token                   string
	demo, open, behindProxy, poll bool
	refresh                       time.Duration
}

func newServeCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve [SOURCE...]",
		Short: "Serve the dashboard, and keep it up to date",
		Example: `  skillatlas serve --open
  skillatlas serve --demo
  skillatlas serve ~/src https://github.com/obra/superpowers#main
  SKILLATLAS_TOKEN=... skillatlas serve --addr 0.0.0.0:7077 --config team.yaml`,
		RunE: f.runServer,
	}
	f.addSourceFlags(cmd)
	addVerdictsFlag(cmd)
	addUsageFlag(cmd)
	addModelFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.addr, "addr", "127.0.0.1:7077", "the address to listen on")
	flags.BoolVar(&f.demo, "demo", false, "serve two example repositories")
	flags.BoolVar(&f.open, "open", false, "open the dashboard in your browser")
	flags.StringVar(&f.token, "token", "", "demand this token of every visitor; SKILLATLAS_TOKEN keeps it out of the process list")
	flags.BoolVar(&f.behindProxy, "behind-proxy", false, "demand no token, since a proxy in front authenticates")
	flags.DurationVar(&f.refresh, "refresh", index.DefaultRefresh, "how often to fetch git URLs")
	flags.BoolVar(&f.poll, "poll", false, "poll folders for changes, where watching does not work")
	return cmd
}

func (f *serveFlags) runServer(cmd *cobra.Command, arguments []string) error {
	options, err := f.indexOptions(cmd, arguments)
	if err != nil {
		return err
	}
	access := web.Options{Token: strings.TrimSpace(f.token), Shared: f.behindProxy || !web.IsLoopback(f.addr), Version: cmd.Root().Version}
	if access.Shared && access.Token == "" && !f.behindProxy {
		return fmt.Errorf("others could reach %s, so set a token in SKILLATLAS_TOKEN, "+
			"or pass --behind-proxy if a proxy in front authenticates", f.addr)
	}
	options.Follow, options.Refresh, options.Poll = true, f.refresh, f.poll
	options.Prepare = func(s *index.Snapshot) { overview.Of(s) }
	if access.Shared {
		options.Audience = model.ForVisitors
	}
	if f.demo {
		dir, remove, err := disk.TempFolder()
		if err != nil {
			return err
		}
		defer func() { _ = remove() }()
		examples, err := demo.ExtractWithHistory(cmd.Context(), dir)
		if err != nil {
			return err
		}
		// The demo is extracted to a new folder at each start, so cached results could never be reused.
		options.Sources, options.CacheDir = append(examples, options.Sources...), ""
	}
	return runWithLiveIndex(cmd, options, func(live *index.Live) error {
		limitHeap(func() int {
			snapshot, progress, _ := live.State()
			budget := max(serveHeap, heapPerItem*len(snapshot.Items))
			if progress.Ready { // The heap has stopped growing, so it needs no allowance for that, and searches meet fewer collections.
				budget += budget / 2
			}
			return budget
		})
		listener, err := f.listen(cmd)
		if err != nil {
			return err
		}
		f.announceServerURL(cmd, listener.Addr().String())
		go reportProgress(cmd.Context(), cmd.ErrOrStderr(), live)
		return web.Serve(cmd.Context(), listener, live, access)
	})
}

func (f *serveFlags) listen(cmd *cobra.Command) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", f.addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		host, port, _ := net.SplitHostPort(f.addr)
		number, _ := strconv.Atoi(port)
		return nil, fmt.Errorf("%s is in use, perhaps by another skillatlas. "+
			"Stop that, or pick another port with --addr %s (port 0 takes any free one)",
			f.addr, net.JoinHostPort(host, strconv.Itoa(number+1)))
	}
	return listener, err
}

func (f *serveFlags) announceServerURL(cmd *cobra.Command, address string) {
	url := "http://" + strings.NewReplacer("[::]:", "localhost:", "0.0.0.0:", "localhost:").Replace(address)
	cmd.Println("skillatlas is at " + url)
	if f.open {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() {
			if err := browser.OpenURL(url); err != nil {
				cmd.PrintErrln("No browser could be opened; open the address yourself.")
			}
		}()
	}
}
