package web

import (
	"encoding/json"
	"path"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/internal/drafts"
)

// checkDraft reads a draft from the request's body, as JSON or as the plain text of its file.
func checkDraft(r *apiRequest, draft drafts.Draft) (drafts.Result, error) {
	// BodyRaw is used because Body would decompress the request, past any size limit.
	body := r.c.BodyRaw()
	if !r.c.Is("json") {
		draft.Text = string(body)
	} else if err := json.Unmarshal(body, &draft); err != nil {
		return drafts.Result{}, fiber.NewError(fiber.StatusBadRequest, `the body must be JSON such as {"text": "..."}: `+err.Error())
	}
	return drafts.Check(r.site.Snapshot, draft)
}

type starterRequest struct {
	File int `param:"file" doc:"Which of the outcome's files, from 0."`
	drafts.GuideQuery
}

func sendStarter(r *apiRequest, query starterRequest) error {
	guide, err := query.Answer(r.c.UserContext(), r.site.Snapshot)
	if err != nil {
		return err
	}
	if guide.Outcome == nil || query.File >= len(guide.Outcome.Files) {
		return fiber.NewError(fiber.StatusBadRequest, "these answers end in no such file")
	}
	file := guide.Outcome.Files[query.File]
	r.c.Attachment(path.Base(file.Path))
	return r.c.Type("txt", "utf-8").SendString(file.Text)
}
