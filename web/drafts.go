package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"

	"github.com/a-h/templ"
	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/guide"
	"github.com/skillatlas/skillatlas/views"
)

// newPage takes its draft from a form, or from the link of a search that found nothing.
func newPage(r *request) (templ.Component, error) {
	page := views.Drafting{Draft: model.Draft{Text: r.c.FormValue("draft"), Name: r.c.FormValue("name"), Kind: model.Kind(r.c.FormValue("kind"))}}
	if page.Draft.Text == "" && r.c.Method() != fiber.MethodPost {
		return views.New(r.frame(), page), nil
	}
	check, err := r.live.CheckDraft(r.c.UserContext(), r.snapshot, page.Draft)
	if errors.Is(err, index.ErrInvalid) {
		// The page itself is fine, and keeps what was typed.
		page.Refusal = err.Error()
		return views.New(r.frame(), page), nil
	}
	page.Check = &check
	return views.New(r.frame(), page), err
}

// similar reads a draft as JSON, or as the plain text of its file.
func (r *request) similar() (model.DraftCheck, error) {
	// Body would inflate a compressed request past any limit.
	body := r.c.BodyRaw()
	draft := model.Draft{Text: string(body), Name: r.text("name"), Kind: model.Kind(r.text("kind"))}
	if r.c.Is("json") {
		draft.Text = ""
		if err := json.Unmarshal(body, &draft); err != nil {
			return model.DraftCheck{}, fiber.NewError(fiber.StatusBadRequest, `the body must be JSON such as {"text": "..."}: `+err.Error())
		}
	}
	return r.live.CheckDraft(r.c.UserContext(), r.snapshot, draft)
}

func (r *request) guide() (guide.Guide, error) {
	walked, err := guide.Walk(r.text("answers"), r.text("name"), r.text("description"))
	if err != nil {
		return walked, fiber.NewError(fiber.StatusBadRequest, err.Error())
	}
	return walked, nil
}

func sendStarter(r *request) error {
	at := r.number("file")
	walked, err := r.guide()
	if err = cmp.Or(r.mistake, err); err != nil {
		return err
	}
	if walked.Outcome != nil && at < len(walked.Outcome.Files) {
		file := walked.Outcome.Files[at]
		r.c.Attachment(path.Base(file.Path))
		return r.c.Type("txt", "utf-8").SendString(file.Text)
	}
	return fiber.NewError(fiber.StatusBadRequest, "these answers end in no such file")
}
