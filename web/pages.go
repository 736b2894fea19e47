package web

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/skillatlas/skillatlas/web/pages"
)

func (s *server) registerPageRoutes(app *fiber.App) {
	for _, page := range pages.All() {
		app.Get(page.Route, s.pageHandler(page))
		if page.TakesForm {
			app.Post(page.Route, s.pageHandler(page))
		}
	}
}

func (s *server) pageHandler(page pages.Page) fiber.Handler {
	return func(c *fiber.Ctx) error {
		r := pages.Request{Path: c.Path(), ID: c.Params("id"), Query: queryParameters(c), Typing: c.Get("Sec-Fetch-Dest") == "empty"}
		if c.Method() == fiber.MethodPost {
			r.Form = postedFormValues(c)
		}
		result, err := s.currentSite(c).Answer(c.UserContext(), page, r)
		switch {
		case err != nil:
			return err
		case result.Redirect != "":
			return c.Redirect(result.Redirect, result.Status)
		}
		return renderHTML(c.Status(result.Status), result.Body)
	}
}

// currentSite returns a pages.Site with the latest snapshot. Call it once for each request, so that the whole response is consistent.
func (s *server) currentSite(c *fiber.Ctx) pages.Site {
	snapshot, progress, _ := s.live.State()
	return pages.Site{
		Snapshot: snapshot, Progress: progress, AssetVersion: s.assets.Version,
		History: true, EditorLinks: !s.Shared, Shared: s.Shared, Queue: s.queueForConnection(c.Context().Conn()),
	}
}

func queryParameters(c *fiber.Ctx) url.Values { return toURLValues(c.Request().URI().QueryArgs()) }

func postedFormValues(c *fiber.Ctx) url.Values {
	if multipart, err := c.MultipartForm(); err == nil {
		return multipart.Value
	}
	return toURLValues(c.Request().PostArgs())
}

func toURLValues(args *fasthttp.Args) url.Values {
	all := url.Values{}
	args.VisitAll(func(key, value []byte) { all.Add(string(key), string(value)) })
	return all
}

func renderHTML(c *fiber.Ctx, component templ.Component) error {
	return component.Render(c.UserContext(), c.Type("html", "utf-8"))
}
