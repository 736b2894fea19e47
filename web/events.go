package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"time"

	"github.com/gofiber/fiber/v2"
)

const (
	// heartbeat keeps proxies from closing a quiet stream, and finds gone clients.
	heartbeat = 15 * time.Second
	// eventGap folds a burst of progress into one event.
	eventGap = 100 * time.Millisecond
)

// sendEvents streams the progress: once at the start, and at each change.
func sendEvents(r *request) error {
	r.c.Set(fiber.HeaderContentType, "text/event-stream")
	r.c.Set("X-Accel-Buffering", "no")
	r.c.Context().SetConnectionClose()
	stream(r.c, func(w *bufio.Writer) {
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
