package verdicts

import (
	"cmp"

	"github.com/skillatlas/skillatlas/index/model"
)

// The verdicts on the request of a trigger test.
const (
	RuledPicked model.Ruling = "picked"
	RuledNobody model.Ruling = "nobody"
)

// RouteInquiry is one request together with the listing that it meets.
type RouteInquiry struct {
	Request string
	// Listing is a digest of all that the judge is shown of the listing.
	Listing string
	// In names the folder or plugin that has the listing. It finds a route again once the listing has changed.
	In string
}

// Key is a hash of the request and the listing, so it says nothing of what a test expects. A change to what it hashes makes every
// stored route stale.
func (r RouteInquiry) Key() string { return hashStrings("route", r.Text(), r.Listing) }

// Text is the request as it is sent and stored: on one line, with secrets masked.
func (r RouteInquiry) Text() string { return sanitizeJudgeText(r.Request) }

// Entry is a route as it is stored. An empty pick means that nobody answers.
func (r RouteInquiry) Entry(pick, second, by string) Entry {
	entry := Entry{
		Route: r.Key(), In: sanitizeJudgeText(r.In), Request: r.Text(), Verdict: RuledPicked,
		Pick: sanitizeJudgeText(pick), Second: sanitizeJudgeText(second), By: sanitizeJudgeText(by),
	}
	if pick == "" {
		entry.Verdict = RuledNobody
	}
	return entry
}

// StoredName is a name as an entry holds it.
func StoredName(name string) string { return sanitizeJudgeText(name) }

// Outcome is what the judge decided: the name that it picked, or else its verdict.
func (e Entry) Outcome() string { return cmp.Or(e.Pick, string(e.Verdict)) }
