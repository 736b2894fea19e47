// Package usage reads records of use: a CSV, OpenTelemetry's JSON, or transcripts.
// It keeps names, counts and days, and no other text, not even in an error.
package usage

import (
	"crypto/sha256"
	"regexp"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
)

// The formats of records.
const (
	CSV           = "csv"
	OpenTelemetry = "opentelemetry"
	Transcripts   = "transcripts"
)

// Records are the uses of each name.
type Records struct {
	Format   string
	From, To string
	Tallies  map[Key]Tally
	// Skipped counts the lines and files that could not be read.
	Skipped int
}

// Key is a name, in the namespace of model.Agent or of model.Skill, which
// commands share. The kind is empty where the records do not tell.
type Key struct {
	Kind model.Kind
	Name Name
}

// Name holds a word as it is. Of anything else, which may be a person's text, it
// holds a digest: enough to find an agent called "Code Reviewer", and nothing to show.
type Name struct {
	Word   string
	digest [sha256.Size]byte
}

var word = regexp.MustCompile(`^[\pL\pN_.][\pL\pM\pN_.+-]{0,63}((/[\pL\pM\pN_.@+-]{1,64}){0,8}(:[\pL\pM\pN_.+-]{1,64}){1,8})?$`)

// NameOf reads a name as it is typed or recorded.
func NameOf(written string) Name {
	written = strings.TrimPrefix(strings.TrimSpace(written), "/")
	if word.MatchString(written) && len(redact.Find(written, redact.Command)) == 0 {
		return Name{Word: strings.Clone(written)}
	}
	return Name{digest: sha256.Sum256([]byte(strings.ToLower(written)))}
}

// Folded is the name without regard to letter case.
func (n Name) Folded() Name { return Name{strings.ToLower(n.Word), n.digest} }

// Tally is how often a name was used, and the last day.
type Tally struct {
	Count int
	Last  string
	// Traced says that it ran, by a record that gives no count.
	Traced bool
}

// Plus adds two tallies.
func (t Tally) Plus(other Tally) Tally {
	return Tally{t.Count + other.Count, max(t.Last, other.Last), t.Traced || other.Traced}
}

// Redacted reports whether a name is one that telemetry puts in the place of a team's own.
func (r *Records) Redacted(name Name) bool {
	return r.Format != Transcripts && (name.Word == "custom_skill" || name.Word == "custom" || name.Word == "third-party")
}

func newRecords() *Records { return &Records{Tallies: map[Key]Tally{}} }

func (r *Records) add(kind model.Kind, written string, tally Tally) {
	if strings.TrimSpace(written) != "" {
		key := Key{kind, NameOf(written)}
		r.Tallies[key] = r.Tallies[key].Plus(tally)
	}
}

// cover widens the period to hold a moment, and returns its day.
func (r *Records) cover(moment time.Time) string {
	if moment.Unix() <= 0 {
		return ""
	}
	day := moment.UTC().Format(time.DateOnly)
	if r.From == "" || day < r.From {
		r.From = day
	}
	r.To = max(r.To, day)
	return day
}
