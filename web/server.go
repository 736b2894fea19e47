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
	"github.com/skillatlas/skillatlas/internal/review"
	"github.com/skillatlas/skillatlas/static"
	"github.com/skillatlas/skillatlas/views/diagram"
	"github.com/skillatlas/skillatlas/views/link"
)

const (
	// maxHeaderSize allows for localhost's cookies, which every local program shares.
	maxHeaderSize = 64 << 10
	// maxBodySize leaves room for a draft well past its own limit, which can
	// then be refused with the text kept.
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
	// Version is the program's, for the API's description.
	Version string
}

type server struct {
	Options
	live     *index.Live
	reviewer *review.Reviewer
	assets   static.Bundle
	// closing ends the event streams, which would hold up a shutdown.
	closing <-chan struct{}
}

// Serve answers on listener until ctx ends, and then lets requests finish.
func Serve(ctx context.Context, listener net.Listener, live *index.Live, options Options) error {
	app := newApp(ctx, live, options)
	served := make(chan error, 1)
	go func() { served <- app.Listener(impatientListener{listener}) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done():
	}
	// A browser's idle connections may outlast the wait, which is no failure.
	_ = app.ShutdownWithTimeout(shutdownTimeout)
	_ = listener.Close()
	return nil
}

func newApp(ctx context.Context, live *index.Live, options Options) *fiber.App {
	s := &server{
		Options: options, live: live, reviewer: review.NewReviewer(), assets: static.Load(diagram.CSS), closing: ctx.Done(),
	}
	app := fiber.New(fiber.Config{
		Immutable: true, DisableStartupMessage: true, CaseSensitive: true, ErrorHandler: s.fail,
		ReadBufferSize: maxHeaderSize, BodyLimit: maxBodySize, ReadTimeout: readTimeout, DisablePreParseMultipartForm: true,
	})
	route := app.Server().Handler
	app.Server().Handler = func(request *fasthttp.RequestCtx) {
		// Fiber answers an unknown method before any middleware.
		defer setSecurityHeaders(&request.Response.Header)
		// The error page itself may be what fails.
		defer contain(func(error) { request.Error(internalError+"\n", fiber.StatusInternalServerError) })
		route(request)
	}
	app.Use(s.guard)
	app.Get(link.Alive, func(c *fiber.Ctx) error { return c.SendString("ok\n") })
	app.Get(link.Ready, s.ready)
	app.Get(link.Assets, s.asset)
	s.routePages(app)
	app.Get(link.ZipPage, s.sendZip)
	s.routeAPI(app)
	return app
}

func (s *server) ready(c *fiber.Ctx) error {
	if _, progress, _ := s.live.State(); !progress.Ready {
		return c.Status(fiber.StatusServiceUnavailable).SendString("indexing\n")
	}
	return c.SendString("ok\n")
}

func (s *server) asset(c *fiber.Ctx) error {
	data, found := s.assets.Files[c.Params("*")]
	if !found {
		return fiber.ErrNotFound
	}
	if c.Params("version") == s.assets.Version {
		c.Set(fiber.HeaderCacheControl, "private, max-age=31536000, immutable")
	}
	return c.Type(path.Ext(c.Params("*")), "utf-8").Send(data)
}
