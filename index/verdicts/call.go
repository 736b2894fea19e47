package verdicts

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// CallInquiry is all that a judge is shown of an edge that may be a call.
type CallInquiry struct {
	// Key is a hash of the two names and of the lines that name the target. It depends on neither their place nor their surroundings.
	Key   string   `json:"key"`
	From  CallSide `json:"from"`
	To    CallSide `json:"to"`
	Lines []Line   `json:"lines"`
}

// CallSide is one end of a CallInquiry. A target that is not among the sources has no Repo and no Path.
type CallSide struct {
	Repo string     `json:"repo"`
	Path string     `json:"path"`
	Kind model.Kind `json:"kind"`
	Name string     `json:"name"`
}

// mostCallLines is how many of the lines that name a target are shown. The key covers them all.
const mostCallLines = 6

// Unsettled reports whether an edge is a call or a doubt that rests on wording alone.
func Unsettled(edge model.Edge) bool {
	return edge.Basis == model.ByWording && (edge.Type.Call() || edge.Doubtful)
}

// InquireCall gathers what a judge is shown of an edge. to is nil if the target is no item.
func InquireCall(from, to *model.Item, edge model.Edge) CallInquiry {
	found := linesNamingTarget(from, edge)
	inquiry := CallInquiry{From: CallSide{from.Repo, from.Path, from.Kind, from.Name}, To: targetSide(to, edge)}
	inquiry.Key = callKey(from, to, edge, found)
	room := mostCallLines - 1
	for _, at := range found {
		if at.evidence || room > 0 {
			inquiry.Lines = append(inquiry.Lines, at.line(from.Path))
		}
		if !at.evidence {
			room--
		}
	}
	return inquiry
}

// Entry is a verdict on the call, as it is stored.
func (c CallInquiry) Entry(verdict model.Ruling, reason, by string) Entry {
	return Entry{
		Call: c.Key, From: sanitizeJudgeText(c.From.Name), To: sanitizeJudgeText(c.To.Name),
		Verdict: verdict, Reason: sanitizeJudgeText(reason), By: sanitizeJudgeText(by),
	}
}

// Blank is the text of an entry for a person to complete and add to a file.
func (c CallInquiry) Blank() string {
	block, _ := encodeEntryAsYAML(c.Entry(RuledCall, "", "a person"), "  ") // Strings cannot fail to be encoded.
	return strings.Replace(block, "\n    verdict: call\n", "\n    verdict: call # or mention\n", 1)
}

// Calls holds the verdicts on calls, by their keys.
type Calls map[string]Entry

// OnCalls picks the verdicts on calls from some lists. Of two on one call, the later counts.
func OnCalls(lists ...[]Entry) Calls {
	calls := Calls{}
	for _, list := range lists {
		for _, entry := range list {
			if entry.Call != "" {
				calls[entry.Call] = entry
			}
		}
	}
	return calls
}

// On returns the verdict on an edge that rests on wording, if there is one. to is nil if the target is no item.
func (c Calls) On(from, to *model.Item, edge model.Edge) (entry Entry, found bool) {
	if !Unsettled(edge) {
		return entry, false
	}
	entry, found = c[callKey(from, to, edge, linesNamingTarget(from, edge))]
	return entry, found
}

func targetSide(to *model.Item, edge model.Edge) CallSide {
	switch {
	case to != nil:
		return CallSide{to.Repo, to.Path, to.Kind, to.Name}
	case edge.Type == model.Dispatch:
		return CallSide{Kind: model.Agent, Name: edge.Target}
	}
	return CallSide{Kind: model.Skill, Name: edge.Target}
}

// numbering matches the start of a line that changes when a step is put before it.
var numbering = regexp.MustCompile(`^\s*(?:[-*+]|\d+[.)])\s`)

// callKey takes the target's name as written, so that a confirmed call stays confirmed when its target is renamed or deleted.
// A change to what it hashes voids every stored verdict on a call, and needs a new Version.
func callKey(from, to *model.Item, edge model.Edge, found []lineInFile) string {
	texts := make([]string, len(found))
	for i, at := range found {
		texts[i] = strings.Join(strings.Fields(numbering.ReplaceAllString(at.lines[at.index], "")), " ")
	}
	slices.Sort(texts)
	return hashStrings("call", string(from.Kind), vocab.BareName(from.Name), string(targetSide(to, edge).Kind.Namespace()), edge.Target,
		strings.Join(slices.Compact(texts), "\n"))
}

// linesNamingTarget finds the lines that name an edge's target, in the item's own file and in the file of the evidence.
func linesNamingTarget(from *model.Item, edge model.Edge) (found []lineInFile) {
	name := vocab.BareName(edge.Target)
	names, err := namePattern(name)
	search := func(path, text string) {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			at := lineInFile{path: path, lines: lines, index: i, number: i + 1, evidence: path == edge.Path && i+1 == edge.Line}
			at.column = strings.Index(line, name)
			if at.evidence || at.column >= 0 && err == nil && names.MatchString(line) {
				found = append(found, at)
			}
		}
	}
	search(from.Path, from.Source)
	for _, file := range from.Files {
		if file.Path == edge.Path {
			search(file.Path, file.Text)
		}
	}
	if !slices.ContainsFunc(found, func(at lineInFile) bool { return at.evidence }) { // The item does not hold that file's text.
		found = append(found, lineInFile{path: edge.Path, lines: []string{cmp.Or(edge.Sentence, edge.Target)}, number: edge.Line, evidence: true})
	}
	return found
}
