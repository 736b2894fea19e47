package web

import (
	"mime"

	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/internal/install"
)

// sendZip sends an item's files as an attachment, so that the browser saves them and never displays them.
func (s *server) sendZip(c *fiber.Ctx) error {
	site := s.currentSite(c)
	if !site.Progress.Read {
		return errStillReading
	}
	archive, err := install.Zip(site.Snapshot, c.Params("id"))
	if err != nil {
		return err
	}
	c.Set(fiber.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": archive.Name}))
	return c.Type("zip").Send(archive.Data)
}
