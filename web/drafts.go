package web

import (
	"cmp"
	"encoding/json"
	"path"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/drafts"
)

// similar reads a draft as JSON, or as the plain text of its file.
func (r *request) similar() (drafts.Result, error) {
	// Body would inflate a compressed request past any limit.
	body := r.c.BodyRaw()
	draft := drafts.Draft{Text: string(body), Name: r.Text("name"), Kind: model.Kind(r.Text("kind"))}
	if r.c.Is("json") {
		draft.Text = ""
		if err := json.Unmarshal(body, &draft); err != nil {
			return drafts.Result{}, fiber.NewError(fiber.StatusBadRequest, `the body must be JSON such as {"text": "..."}: `+err.Error())
		}
	}
	return drafts.Check(r.Snapshot, draft)
}

func sendStarter(r *request) error {
	at := r.Number("file")
	walked, err := r.Guide()
	if err = cmp.Or(r.Mistake(), err); err != nil {
		return err
	}
	if walked.Outcome != nil && at < len(walked.Outcome.Files) {
		file := walked.Outcome.Files[at]
		r.c.Attachment(path.Base(file.Path))
		return r.c.Type("txt", "utf-8").SendString(file.Text)
	}
	return fiber.NewError(fiber.StatusBadRequest, "these answers end in no such file")
}
