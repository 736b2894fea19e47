package calls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// shortText is the length in bytes of a body that does little but give a few orders.
const shortText = 2500

// occurrence is one reference in an item's text, with the target that it resolves to from that item.
type occurrence struct {
	*reference
	model.Evidence
	signals signals
	decision
	// target is nil for a built-in, and for a name that nothing has.
	target  *model.Member
	builtin bool
}

func (s *source) occurrences(passages []passage) (all []occurrence) {
	for _, p := range passages {
		for i := range p.references {
			ref := &p.references[i]
			seen := occurrence{reference: ref, Evidence: model.Evidence{Path: p.path, Line: p.line + ref.line, Sentence: ref.sentence}}
			seen.target, seen.builtin = s.target(ref, p.path)
			if s.lostItsSkill(seen) {
				lost := *ref
				lost.kindStated = true
				seen.reference, seen.target = &lost, nil
			} else if seen.target != nil && s.isItself(seen) || seen.target == nil && !seen.builtin && !ref.mustExist {
				continue
			}
			seen.signals = ref.signals | p.signals
			seen.signals.addIf(s.Kind == model.Agent && seen.callType() == model.Dispatch && !ref.isExplicit(), betweenAgents)
			seen.signals.addIf(len(s.Body) < shortText, inShortText)
			seen.signals.addIf(seen.callType() == model.Dispatch, toAgent)
			seen.decision = decide(seen.signals)
			all = append(all, seen)
		}
	}
	return all
}

// isItself reports whether an item speaks of itself, even where the name leads to a copy.
func (s *source) isItself(seen occurrence) bool {
	sameKind := seen.target.Item.Kind == s.Kind || seen.form == slash && s.Kind != model.Agent && !seen.reference.signals.has(besideKind)
	sameName := sameKind && vocab.BareName(seen.target.Name) == vocab.BareName(s.Name)
	return seen.target.Item == s.Item || sameName && seen.form != filePath && seen.form != syntax && !strings.Contains(seen.name, ":")
}

// lostItsSkill reports whether a command orders "the x skill", and is itself all that has that name.
func (s *source) lostItsSkill(seen occurrence) bool {
	return s.Kind == model.Command && seen.target != nil && seen.target.Item == s.Item && seen.form == word && seen.isOrderedByKind() &&
		strings.Contains(strings.ReplaceAll(seen.Sentence, "`", ""), seen.name+" skill") && !s.hasSkillNamed(seen.name)
}

func (s *source) hasSkillNamed(name string) bool {
	for _, item := range s.repo.byID {
		if item.Kind == model.Skill && strings.EqualFold(vocab.BareName(item.Name), vocab.BareName(name)) {
			return true
		}
	}
	return false
}

func (seen occurrence) callType() model.EdgeType {
	if seen.target == nil && seen.in == agents || seen.target != nil && seen.target.Item.Kind == model.Agent {
		return model.Dispatch
	}
	return model.Invoke
}

// infer adds an edge for each target of the item's prose, in the order of the texts.
func (s *source) infer(passages []passage) {
	var order []string
	byTarget := map[string][]occurrence{}
	for _, seen := range s.occurrences(passages) {
		key := string(seen.callType()) + seen.name
		if seen.target != nil {
			key = seen.target.Item.ID
		}
		if byTarget[key] == nil {
			order = append(order, key)
		}
		byTarget[key] = append(byTarget[key], seen)
	}
	var edges []model.Edge
	for _, key := range order {
		if !s.has(key, model.Preload, model.Fork) { // or else the prose describes the declared call
			edges = append(edges, s.edgesFor(byTarget[key])...)
		}
	}
	slices.SortStableFunc(edges, func(a, b model.Edge) int {
		return cmp.Or(cmp.Compare(strings.TrimPrefix(a.Path, s.Path), strings.TrimPrefix(b.Path, s.Path)), a.Line-b.Line)
	})
	for _, edge := range edges {
		s.add(edge)
	}
}

// edgesFor reads all the occurrences of one target, and returns at most one edge.
func (s *source) edgesFor(all []occurrence) []model.Edge {
	calls := slices.DeleteFunc(slices.Clone(all), func(seen occurrence) bool { return !s.isCall(seen) })
	if len(calls) == 0 {
		return s.mentionFor(all)
	}
	// A step says when the call is made; a summary or a diagram does not.
	first := slices.IndexFunc(calls, func(seen occurrence) bool { return seen.step > 0 && seen.Path == calls[0].Path && !seen.drawn })
	if first < 0 {
		first = max(slices.IndexFunc(calls, func(seen occurrence) bool { return !seen.drawn }), 0)
	}
	seen := calls[first]
	edge := s.edgeAt(seen, seen.callType())
	if at := slices.IndexFunc(calls, func(other occurrence) bool { return other.known }); at >= 0 && !seen.known {
		edge.Basis, edge.Why = model.ByLogic, calls[at].why
	} else if !seen.known && slices.ContainsFunc(calls, occurrence.isOrderByFullName) {
		edge.Basis, edge.Why = model.ByLogic, "an order with its kind and its plugin's prefix"
	}
	switch {
	case seen.builtin:
		edge.State = model.Builtin
	case seen.target == nil:
		edge.State, edge.Reason = s.absence(seen.name, seen.form == syntax && !seen.kindStated)
	default:
		edge.Reason = s.obstacleTo(seen)
		if edge.Reason != "" {
			edge.State = model.Blocked
		}
		if misprefixed(seen) || edge.State == model.Resolved && s.isNamedByFile(seen) {
			edge.Suggestion = seen.target.Name
		}
	}
	repeats := repeatsOf(calls[first:])
	if repeats != nil {
		edge.Repeats = &repeats
	}
	return []model.Edge{edge}
}

// repeatsOf returns the lines that make the first call again. A heading, an order and the call syntax of one step state one call.
func repeatsOf(calls []occurrence) (repeats []model.Evidence) {
	isOrder := func(seen occurrence) bool {
		return seen.form == syntax || seen.signals.any(launched, used, handedWork) && !seen.signals.has(inHeading)
	}
	last := calls[0]
	for _, again := range calls[1:] {
		switch {
		case again.Path != last.Path || again.Line == last.Line || again.drawn || last.step > 0 && again.step == 0:
		case again.step != last.step, isOrder(last) && isOrder(again) && (last.form == syntax) == (again.form == syntax):
			repeats, last = append(repeats, again.Evidence), again
		case !isOrder(last):
			last = again
		}
	}
	return repeats
}

// isCall decides whether an occurrence is a call. It needs stronger evidence where the call would raise a finding, since
// loose wording that could not work is more likely meant for a person.
func (s *source) isCall(seen occurrence) bool {
	usesSkill := seen.signals.has(used) && seen.signals.has(besideKind) && seen.form == word && seen.callType() == model.Invoke
	plain := seen.isExplicit() || usesSkill
	switch {
	case seen.likelihood != call:
		return false
	case seen.builtin:
		return s.lacksTool(seen.callType()) == "" && (seen.form == syntax || seen.reference.builtin)
	case seen.target == nil:
		return s.isMissing(seen)
	case misprefixed(seen):
		return true
	}
	return s.obstacleTo(seen) == "" || plain && s.Kind.Callable()
}

func (s *source) obstacleTo(seen occurrence) string {
	switch {
	case seen.form == filePath: // a file can be read whether or not it loads
		return ""
	case misprefixed(seen):
		return fmt.Sprintf("The plugin that holds this name is %s.", seen.target.Plugin)
	}
	obstacle := s.obstacle(seen.callType(), seen.target)
	if seen.callType() == model.Invoke && obstacle == s.lacksTool(model.Invoke) && seen.form == word && !seen.signals.has(launched) {
		return "" // an agent can apply a skill by reading it
	}
	return obstacle
}

// misprefixed reports whether a plugin's item is named under another plugin's prefix.
func misprefixed(seen occurrence) bool {
	prefix, _, prefixed := strings.Cut(seen.name, ":")
	if !prefixed || seen.target.Plugin == "" || strings.EqualFold(prefix, seen.target.Plugin) {
		return false
	}
	for name := range resolve.NamesOf(seen.target.Item.Kind, &seen.target.Placement) {
		if strings.EqualFold(name, seen.name) {
			return false
		}
	}
	return true
}

// mentionFor makes a mention edge. Its evidence is the occurrence that is most like a call, if that may be one, and
// otherwise the first plain use of the name.
func (s *source) mentionFor(all []occurrence) []model.Edge {
	if all[0].target == nil {
		return nil
	}
	all = slices.DeleteFunc(slices.Clone(all), func(seen occurrence) bool {
		return seen.likelihood == mention && (seen.signals.has(inListedFile) || !seen.isPlainlyName()) ||
			seen.likelihood == mayCall && !seen.isPlainlyName() && !seen.signals.any(launched, used, underOrder, inRouting, inStep)
	})
	if len(all) == 0 {
		return nil
	}
	seen := slices.MaxFunc(all, func(a, b occurrence) int { return cmp.Compare(a.likelihood, b.likelihood) })
	edge := s.edgeAt(seen, model.Mention)
	edge.Doubtful = seen.likelihood > mention
	if seen.likelihood == call {
		edge.Why = "could not work as a call"
	}
	if slices.ContainsFunc(all, func(other occurrence) bool { return !other.known }) {
		edge.Basis = model.ByWording
	}
	return []model.Edge{edge}
}

// isExplicit reports whether a text starts something in so many words, and does not merely say whose job it is.
func (r *reference) isExplicit() bool {
	return r.form == syntax || r.signals.has(launched) && r.signals.has(besideKind)
}

// isOrderByFullName reports whether a text is like "invoke the kit:notes skill", which says as much as call syntax does.
func (o occurrence) isOrderByFullName() bool { return o.isExplicit() && strings.Contains(o.name, ":") }

// isOrderedByKind reports whether a text is like "use the x agent".
func (r *reference) isOrderedByKind() bool {
	return r.signals.any(launched, used) && r.signals.has(besideKind) && !r.signals.any(narrated, ownAction)
}

// isPlainlyName is false for an everyday word that looks like a name only because of the verb before it.
func (r *reference) isPlainlyName() bool {
	return !r.common || !r.signals.has(bareWord) && (r.signals.has(besideKind) || r.in&agents != 0)
}

func (s *source) edgeAt(seen occurrence, kind model.EdgeType) model.Edge {
	edge := model.Edge{
		Type: kind, State: model.Resolved, Target: seen.name, Path: seen.Path, Line: seen.Line, Sentence: seen.Sentence,
		Why: seen.why, Basis: seen.basis(),
	}
	if seen.target != nil {
		edge.To = seen.target.Item.ID
	}
	return edge
}
