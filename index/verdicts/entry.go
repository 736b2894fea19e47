package verdicts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
)

// The verdicts on a call.
const (
	RuledCall    model.Ruling = "call"
	RuledMention model.Ruling = "mention"
)

// Entry is one stored verdict. One of Pair, Call and Route holds its key, and so tells which kind of question it answers.
type Entry struct {
	Pair string `yaml:"pair,omitempty"`
	A    Side   `yaml:"a,flow,omitempty"`
	B    Side   `yaml:"b,flow,omitempty"`

	Call string `yaml:"call,omitempty"`
	// From and To are names, for people who read the file.
	From string `yaml:"from,omitempty"`
	To   string `yaml:"to,omitempty"`

	Route string `yaml:"route,omitempty"`
	// In is the folder or plugin whose listing the request met.
	In string `yaml:"in,omitempty"`
	// Replaces is the key of a stale route, which Record removes in favour of this one. It is not stored.
	Replaces string `yaml:"-"`

	Verdict model.Ruling `yaml:"verdict"`
	// Pick and Second are the names of a route's first and second choice.
	Pick    string `yaml:"pick,omitempty"`
	Second  string `yaml:"second,omitempty"`
	Reason  string `yaml:"reason,omitempty"`
	Request string `yaml:"request,omitempty"`
	By      string `yaml:"by"`
	// FixFor is "a" or "b".
	FixFor string `yaml:"fix_for,omitempty"`
	Fix    string `yaml:"fix,omitempty"`
}

// Side is one item of a pair. Name is for people who read the file, and Text is the Fingerprint by which the item is found.
type Side struct {
	Name string `yaml:"name"`
	Text string `yaml:"text"`
}

// Key identifies the question that the entry answers, among those of every kind.
func (e Entry) Key() string { return cmp.Or(e.Pair, e.Call, e.Route) }

// Names returns the names of the two items that the entry is about. For a route, it returns the place and the request.
func (e Entry) Names() (first, second string) {
	if e.Route != "" {
		return e.In, e.Request
	}
	return cmp.Or(e.A.Name, e.From), cmp.Or(e.B.Name, e.To)
}

// version is the oldest format that can hold the entry.
func (e Entry) version() int {
	if e.Pair != "" {
		return 1
	}
	return Version
}

// CheckVerdict returns an error if the verdict is not one that its kind of question allows.
func (e Entry) CheckVerdict() error {
	allowed, inWords := model.Rulings(), "none of conflict, wrapper, near and distinct"
	if e.Call != "" {
		allowed, inWords = []model.Ruling{RuledCall, RuledMention}, "neither call nor mention"
	}
	if e.Route != "" {
		allowed, inWords = []model.Ruling{RuledPicked}, `not picked, although there is a "pick"`
		if e.Pick == "" {
			allowed, inWords = []model.Ruling{RuledNobody}, `not nobody, although there is no "pick"`
		}
	}
	if slices.Contains(allowed, e.Verdict) {
		return nil
	}
	return fmt.Errorf("the verdict %q is %s", model.Shorten(sanitizeJudgeText(string(e.Verdict)), lineChars), inWords)
}

// hasKey reports whether the entry holds all that is needed to find its question, and is of one kind only.
func (e Entry) hasKey() bool {
	if e.Route != "" {
		return e.Pair == "" && e.Call == "" && e.Request != ""
	}
	if e.Call != "" {
		return e.Pair == ""
	}
	return e.Pair != "" && e.A.Text != "" && e.B.Text != ""
}

func readEntry(node *parse.Node) Entry {
	text := func(key string) string { return sanitizeJudgeText(node.Get(key).Text()) }
	side := func(key string) Side {
		return Side{sanitizeJudgeText(node.Get(key).Get("name").Text()), node.Get(key).Get("text").Text()}
	}
	return Entry{
		Pair: node.Get("pair").Text(), A: side("a"), B: side("b"), Call: node.Get("call").Text(), From: text("from"), To: text("to"),
		Verdict: model.Ruling(strings.ToLower(text("verdict"))), Reason: text("reason"), Request: text("request"), By: text("by"),
		FixFor: text("fix_for"), Fix: text("fix"),
		Route: node.Get("route").Text(), In: text("in"), Pick: text("pick"), Second: text("second"),
	}
}
