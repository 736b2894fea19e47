package review

import (
	"github.com/skillatlas/skillatlas/index/model"
)

// addUnread records what the review could not look at, each place once.
func (r *reportBuilder) addUnread(places ...model.Unread) {
	for _, place := range places {
		if key := "unread\x00" + place.Repo + "\x00" + place.Path; !r.reported[key] {
			r.reported[key], r.report.Unread = true, append(r.report.Unread, place)
		}
	}
}
