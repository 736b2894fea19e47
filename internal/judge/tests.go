package judge

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/verdicts"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

//go:embed tests.txt
var testInstructions string

// Tests asks who answers the request of a trigger test. The judge never learns who should.
var Tests = &Kind{
	Name: "tests", Noun: "test", Settles: "who answers each request of the trigger tests",
	Afterwards: "Routes measure descriptions, not a whole conversation. `skillatlas test` shows the results.",
	Pending:    pendingTests, instructions: testInstructions, keyField: "key", fill: fillListings,
}

// Listing is what Claude sees in one place, with the requests to route there.
type Listing struct {
	Entries  []triggers.Entry `json:"items"`
	Requests []TestRequest    `json:"requests"`

	source *triggers.Listing
}

// TestRequest is one request to route.
type TestRequest struct {
	Key     string `json:"key"`
	Request string `json:"request"`
}

func pendingTests(s *index.Snapshot) (questions []Question, err error) {
	awaiting, err := triggers.AwaitingRoute(s)
	if err != nil {
		return nil, question.Invalid("the tests cannot be routed: %v", source.Cause(err))
	}
	for _, unrouted := range awaiting {
		questions = append(questions, testQuestion(unrouted))
	}
	// Keys are hashes, so their order shuffles the requests of a listing, and does so alike on every run.
	digest := func(q Question) string { return q.shown.(triggers.Unrouted).Listing }
	slices.SortFunc(questions, func(a, b Question) int { return cmp.Or(cmp.Compare(digest(a), digest(b)), cmp.Compare(a.Key, b.Key)) })
	return questions, nil
}

func testQuestion(unrouted triggers.Unrouted) Question {
	entry := func(answer *answerFields, by string) (verdicts.Entry, error) {
		pick, wrongPick := listedChoice(unrouted.Meets, answer, "pick")
		second, wrongSecond := listedChoice(unrouted.Meets, answer, "second")
		if _, given := answer.values["pick"]; !given {
			wrongPick = errors.New(`it gives no "pick", which is null if nobody answers`)
		}
		if second == pick {
			second = ""
		}
		route := unrouted.Entry(pick, second, by)
		route.Replaces = unrouted.Replaces
		return route, cmp.Or(wrongPick, wrongSecond)
	}
	return Question{unrouted.Key(), strconv.Quote(model.Shorten(unrouted.Text(), excerptChars/5)), unrouted, entry}
}

// listedChoice returns the entry that a field of an answer names, or "" for nobody.
func listedChoice(listing *triggers.Listing, answer *answerFields, field string) (string, error) {
	name := answer.choice(field)
	for at, entry := range listing.Entries {
		if strings.HasPrefix(name, entry.Name) && listing.Choice(at) == name {
			return name, nil
		}
	}
	if meansNobody(name) {
		return "", nil
	}
	return "", fmt.Errorf("%q is %s, which is not in the listing", field, quoteStartOfOutput(name))
}

func fillListings(r *Request, questions []Question) {
	r.Listings = []Listing{}
	for i, unrouted := range shownAs[triggers.Unrouted](questions) {
		if i == 0 || r.Listings[len(r.Listings)-1].source.Digest != unrouted.Listing {
			entries := append([]triggers.Entry{}, unrouted.Meets.Entries...)
			for at := range entries {
				entries[at].Name = unrouted.Meets.Choice(at)
			}
			r.Listings = append(r.Listings, Listing{Entries: entries, source: unrouted.Meets})
		}
		last := &r.Listings[len(r.Listings)-1]
		last.Requests = append(last.Requests, TestRequest{questions[i].Key, unrouted.Text()})
	}
}

// Notices says which of a request's listings are over their budget.
func (r Request) Notices() (notices []string) {
	for _, listing := range r.Listings {
		if context := listing.source.Context; listing.source.OverBudget {
			notices = append(notices, fmt.Sprintf("The listing of %s in %s is over its budget. It is sent whole, but Claude may see less.",
				strconv.Quote(context.Name), context.Repo))
		}
	}
	return notices
}
