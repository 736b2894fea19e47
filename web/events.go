package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"time"

	"github.com/gofiber/fiber/v2"
)

const (
	// heartbeat is the longest time between two events. It keeps proxies from closing an idle stream, and detects clients that have left.
	heartbeat = 15 * time.Second
	// eventGap is the shortest time between two events, so that a burst of changes is sent as one.
	eventGap = 100 * time.Millisecond
)

// sendEvents sends the progress of indexing as server-sent events: one at the start, and one after each change.
func sendEvents(r *apiRequest) error {
	r.c.Set(fiber.HeaderContentType, "text/event-stream")
	r.c.Set("X-Accel-Buffering", "no")
	r.c.Context().SetConnectionClose()
	streamResponseBody(r.c, func(w *bufio.Writer) {
		for {
			_, progress, changed := r.live.State()
			data, _ := json.Marshal(progress)
			if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil || w.Flush() != nil {
				return
			}
			time.Sleep(eventGap)
			select {
			case <-r.closing:
				return
			case <-changed:
			case <-time.After(heartbeat):
			}
		}
	})
	return nil
}
