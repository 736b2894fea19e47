package web

import (
	"github.com/gofiber/fiber/v2"

	"github.com/skillatlas/skillatlas/index/model"
)

func endpoints() []endpoint {
	return []endpoint{
		get("/search", "Search or list the items", (*request).search, paging...),
		drawn("/items/:id/flow", "What an item calls, or what calls it", (*request).flow),
		post[model.Draft]("/similar", "Check a draft", (*request).similar),
		{method: fiber.MethodGet, path: "/guide/file", summary: "A starter file", media: "text/plain", handle: sendStarter},
		{method: fiber.MethodGet, path: "/export", summary: "The whole inventory", handle: sendExport},
		{method: fiber.MethodGet, path: "/events", summary: "Progress and new snapshots", media: "text/event-stream", handle: sendEvents},
	}
}
