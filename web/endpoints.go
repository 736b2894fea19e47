package web

import "github.com/gofiber/fiber/v2"

func endpoints() []endpoint {
	return []endpoint{
		get("/search", "Search or list the items", (*request).search, paging...),
		drawn("/items/:id/flow", "What an item calls, or what calls it", (*request).flow),
		{method: fiber.MethodGet, path: "/export", summary: "The whole inventory", handle: sendExport},
		{method: fiber.MethodGet, path: "/events", summary: "Progress and new snapshots", media: "text/event-stream", handle: sendEvents},
	}
}
