package web

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/views"
)

// request is one request with the one snapshot that answers it.
type request struct {
	*server
	c        *fiber.Ctx
	snapshot *index.Snapshot
	progress model.Progress
	query    url.Values
	// mistake is the first parameter that could not be read.
	mistake error
}

func (s *server) newRequest(c *fiber.Ctx) *request {
	r := &request{server: s, c: c, query: url.Values{}}
	r.snapshot, r.progress, _ = s.live.State()
	c.Request().URI().QueryArgs().VisitAll(func(key, value []byte) {
		if len(value) > 0 {
			r.query.Add(string(key), strings.ToValidUTF8(string(value), "\uFFFD"))
		}
	})
	return r
}

func (r *request) frame() views.Frame {
	return views.Frame{
		Path: "/" + strings.Trim(r.c.Path(), `/\`), Query: r.query, Progress: r.progress,
		Repos: r.snapshot.Repos, Contexts: r.snapshot.Contexts, Assets: "/static/" + r.assets.Version,
	}
}

func (r *request) id() string { return r.c.Params("id") }

func (r *request) text(key string) string { return r.query.Get(key) }

func (r *request) reject(key, wanted string) {
	if r.mistake == nil {
		r.mistake = fiber.NewError(fiber.StatusBadRequest, "the parameter "+key+" must be "+wanted)
	}
}

func (r *request) number(key string) int {
	if !r.query.Has(key) {
		return 0
	}
	number, err := strconv.Atoi(strings.TrimSpace(r.text(key)))
	if err != nil || number < 0 {
		r.reject(key, "a whole number, zero or more")
		return 0
	}
	return number
}

func (r *request) flag(key string) bool {
	flag, err := strconv.ParseBool(r.text(key))
	if err != nil && r.query.Has(key) {
		r.reject(key, "true or false")
	}
	return flag
}

// oneOf reads a parameter that is absent or has one of some values.
func oneOf[T ~string](r *request, key string, values ...T) T {
	names := make([]string, len(values))
	for i, value := range values {
		if names[i] = string(value); r.text(key) == names[i] {
			return value
		}
	}
	if r.query.Has(key) {
		r.reject(key, "one of "+strings.Join(names, ", "))
	}
	return ""
}

func (r *request) window() model.Window {
	return model.Window{Offset: r.number("offset"), Limit: r.number("limit")}
}

func render(c *fiber.Ctx, component templ.Component) error {
	return component.Render(c.UserContext(), c.Type("html", "utf-8"))
}
