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

// These are the file formats from which usage records can be read.
const (
	CSV           = "csv"
	OpenTelemetry = "opentelemetry"
	Transcripts   = "transcripts"
)

// Records holds how often each skill, command or agent was used, by name.
type Records struct {
	Format   string
	From, To string
	Tallies  map[Key]Tally
	// Skipped counts the lines and files that could not be read.
	Skipped int
}

// Key identifies a name in the usage records together with its kind: model.Agent, or model.Skill for both skills and
// commands. The kind is empty if the records do not give it.
type Key struct {
	Kind model.Kind
	Name Name
}

// Name is a recorded name. One that looks like an identifier is kept in Word. Anything else may be a person's private text, so only
// its hash is kept: that is enough to match an agent called "Code Reviewer", and can never be shown.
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

// Tally holds how often a name was used, and the day of the last use.
type Tally struct {
	Count int
	Last  string
	// Traced says that a record, such as a token counter, shows that the item ran, but not how often.
	Traced bool
}

// Plus adds two tallies.
func (t Tally) Plus(other Tally) Tally {
	return Tally{t.Count + other.Count, max(t.Last, other.Last), t.Traced || other.Traced}
}

// Redacted reports whether a name is a placeholder that Claude Code's telemetry records instead of the real name of a custom item.
func (r *Records) Redacted(name Name) bool {
	return r.Format != Transcripts && (name.Word == "custom_skill" || name.Word == "custom" || name.Word == "third-party")
}

func newRecords() *Records { return &Records{Tallies: map[Key]Tally{}} }

func (r *Records) addUses(kind model.Kind, written string, tally Tally) {
	if strings.TrimSpace(written) != "" {
		key := Key{kind, NameOf(written)}
		r.Tallies[key] = r.Tallies[key].Plus(tally)
	}
}

// extendPeriodTo extends the period from From to To so that it includes a moment, and returns that moment's day.
func (r *Records) extendPeriodTo(moment time.Time) string {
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
