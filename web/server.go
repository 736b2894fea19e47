// Package web serves the dashboard and its JSON API.
package web

import (
	"context"
	"net"
	"path"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/parallel"
	"github.com/skillatlas/skillatlas/static"
	"github.com/skillatlas/skillatlas/views/diagram"
	"github.com/skillatlas/skillatlas/views/link"
)

const (
	// maxHeaderSize is generous, because a browser sends us the cookies of every other program on localhost.
	maxHeaderSize = 64 << 10
	// maxBodySize is well above the size limit of a draft, so that the page can refuse a long draft
	// and still show the user's text in the form.
	maxBodySize     = 4 << 20
	readTimeout     = 30 * time.Second
	shutdownTimeout = 5 * time.Second
)

// Options says who may use the server.
type Options struct {
	// Shared is for a server that others can reach. Any Host header is then
	// accepted, and no page links to an editor on this machine.
	Shared bool
	// Token, if set, must come with every request but the two health checks.
	Token string
	// Version is the program's version, which the OpenAPI description shows.
	Version string
}

type server struct {
	Options
	live   *index.Live
	queue  parallel.Queue
	assets static.Bundle
	// closing is closed at shutdown. It ends the event streams, which would otherwise delay the shutdown.
	closing <-chan struct{}
}

// Serve answers on listener until ctx ends, and then lets requests finish.
func Serve(ctx context.Context, listener net.Listener, live *index.Live, options Options) error {
	app := newApp(ctx, live, options)
	served := make(chan error, 1)
	go func() { served <- app.Listener(writeTimeoutListener{listener}) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done():
	}
	// The error is ignored, because a browser may keep an idle connection open for longer than the timeout.
	_ = app.ShutdownWithTimeout(shutdownTimeout)
	_ = listener.Close()
	return nil
}

func newApp(ctx context.Context, live *index.Live, options Options) *fiber.App {
	s := &server{
		Options: options, live: live, queue: parallel.NewQueue(), assets: static.Load(diagram.CSS), closing: ctx.Done(),
	}
	app := fiber.New(fiber.Config{
		Immutable: true, DisableStartupMessage: true, CaseSensitive: true, ErrorHandler: s.handleError,
		ReadBufferSize: maxHeaderSize, BodyLimit: maxBodySize, ReadTimeout: readTimeout, DisablePreParseMultipartForm: true,
	})
	route := app.Server().Handler
	app.Server().Handler = func(request *fasthttp.RequestCtx) {
		// The headers are set here, because Fiber rejects an unknown method before it runs any middleware.
		defer setSecurityHeaders(&request.Response.Header)
		// This catches a panic in the error page itself.
		defer recoverPanic(func(error) { request.Error(internalError+"\n", fiber.StatusInternalServerError) })
		route(request)
	}
	app.Use(s.rejectDisallowedRequests)
	app.Get(link.Alive, func(c *fiber.Ctx) error { return c.SendString("ok\n") })
	app.Get(link.Ready, s.handleReadinessCheck)
	app.Get(link.Assets, s.serveStaticAsset)
	s.registerPageRoutes(app)
	app.Get(link.ZipPage, s.sendZip)
	s.registerAPIRoutes(app)
	return app
}

func (s *server) handleReadinessCheck(c *fiber.Ctx) error {
	if _, progress, _ := s.live.State(); !progress.Ready {
		return c.Status(fiber.StatusServiceUnavailable).SendString("indexing\n")
	}
	return c.SendString("ok\n")
}

func (s *server) serveStaticAsset(c *fiber.Ctx) error {
	data, found := s.assets.Files[c.Params("*")]
	if !found {
		return fiber.ErrNotFound
	}
	if c.Params("version") == s.assets.Version {
		c.Set(fiber.HeaderCacheControl, "private, max-age=31536000, immutable")
	}
	return c.Type(path.Ext(c.Params("*")), "utf-8").Send(data)
}
