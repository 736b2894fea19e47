package web

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/skillatlas/skillatlas/web/pages"
)

func (s *server) routePages(app *fiber.App) {
	for _, page := range pages.All() {
		app.Get(page.Route, s.handle(page))
		if page.TakesForm {
			app.Post(page.Route, s.handle(page))
		}
	}
}

func (s *server) handle(page pages.Page) fiber.Handler {
	return func(c *fiber.Ctx) error {
		r := pages.Request{Path: c.Path(), ID: c.Params("id"), Query: query(c), Typing: c.Get("Sec-Fetch-Dest") == "empty"}
		if c.Method() == fiber.MethodPost {
			r.Form = form(c)
		}
		result, err := s.site(c).Answer(c.UserContext(), page, r)
		switch {
		case err != nil:
			return err
		case result.Redirect != "":
			return c.Redirect(result.Redirect, result.Status)
		}
		return render(c.Status(result.Status), result.Body)
	}
}

// site returns a pages.Site with the latest snapshot. Call it once for each request, so that the whole response is consistent.
func (s *server) site(c *fiber.Ctx) pages.Site {
	snapshot, progress, _ := s.live.State()
	return pages.Site{
		Snapshot: snapshot, Progress: progress, AssetVersion: s.assets.Version,
		History: true, EditorLinks: !s.Shared, Review: s.reviewFor(c.Context().Conn()),
	}
}

func query(c *fiber.Ctx) url.Values { return values(c.Request().URI().QueryArgs()) }

func form(c *fiber.Ctx) url.Values {
	if multipart, err := c.MultipartForm(); err == nil {
		return multipart.Value
	}
	return values(c.Request().PostArgs())
}

func values(args *fasthttp.Args) url.Values {
	all := url.Values{}
	args.VisitAll(func(key, value []byte) { all.Add(string(key), string(value)) })
	return all
}

func render(c *fiber.Ctx, component templ.Component) error {
	return component.Render(c.UserContext(), c.Type("html", "utf-8"))
}
