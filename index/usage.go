package index

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/usage"
)

// Records returns the usage records that Options.Usage names, or nil.
func (s *Snapshot) Records() *usage.Records { return s.records }

// Usage summarises the usage records that the user supplied, or returns nil if there are none.
func (s *Snapshot) Usage() *Usage {
	if s.Records() == nil {
		return nil
	}
	return &usageReportOf(s).summary
}

// Use returns how often and how recently an item was used, according to the usage records.
func (s *Snapshot) Use(id string) ItemUse {
	if s.Records() == nil {
		return ItemUse{}
	}
	return usageReportOf(s).uses[id]
}

// usageReport is the result of matching the names in the usage records to the items of a snapshot.
type usageReport struct {
	summary Usage
	uses    map[string]ItemUse

	tallies map[*model.Item]usage.Tally
	shared  map[*model.Item]int
	// doubts gives, for an item with no recorded use, a reason why the item may have run anyway.
	doubts map[*model.Item]string
	// shown holds the kinds of item that appear in the usage records. redacted holds the kinds for which telemetry has hidden some names.
	shown, redacted map[model.Kind]bool
	nameless        int
}

type usageReportKey struct{}

func usageReportOf(s *Snapshot) *usageReport {
	return Derived(s, usageReportKey{}, func() *usageReport {
		records := s.Records()
		l := &usageReport{
			summary: Usage{Format: records.Format, From: records.From, To: records.To, Unmatched: []UsedName{}},
			uses:    map[string]ItemUse{}, tallies: map[*model.Item]usage.Tally{}, shared: map[*model.Item]int{},
			doubts: map[*model.Item]string{}, shown: map[model.Kind]bool{}, redacted: map[model.Kind]bool{},
		}
		names := newRecordedNames(s.Items)
		for key, tally := range records.Tallies {
			l.creditUsesToItems(records, names, key, tally)
		}
		slices.SortFunc(l.summary.Unmatched, func(a, b UsedName) int {
			return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
		})
		l.summary.UnmatchedNames = len(l.summary.Unmatched)
		if s.Audience() >= model.ForVisitors {
			l.summary.Unmatched = []UsedName{}
		}
		l.markCalleesPossiblyUsed(s)
		for _, item := range s.Items {
			if item.Kind.Callable() {
				l.uses[item.ID] = l.usageOfItem(item)
			}
		}
		l.summary.Caveats = l.listCaveats(s, records)
		return l
	})
}

// creditUsesToItems credits the uses of one recorded name to the items that have that name.
func (l *usageReport) creditUsesToItems(records *usage.Records, names usageNameIndex, key usage.Key, tally usage.Tally) {
	onlyTraced := tally.Traced && tally.Count == 0
	if records.Redacted(key.Name) {
		if tally.Count > 0 {
			l.noteRedactedKind(key)
		}
		return
	}
	counted, possible := names.findItemsForName(key)
	if !onlyTraced {
		l.noteCoveredKinds(records, key, counted)
	}
	if !tally.Traced && tally.Count == 0 {
		return
	}
	for _, item := range counted {
		l.tallies[item], l.shared[item] = l.tallies[item].Plus(tally), max(l.shared[item], len(counted)-1)
	}
	for _, item := range possible {
		l.doubts[item] = "A name in the records may mean it."
	}
	switch {
	case len(counted) > 0:
		l.summary.Matched += tally.Count
	case isBuiltin(key):
		l.summary.Builtin += tally.Count
	case key.Name.Word == "":
		l.nameless += tally.Count
	case !onlyTraced:
		name := UsedName{Name: key.Name.Word, Kind: key.Kind, Count: tally.Count, Last: tally.Last}
		l.summary.Unmatched = append(l.summary.Unmatched, name)
	}
}

func (l *usageReport) noteRedactedKind(key usage.Key) {
	switch {
	case key.Kind != "":
		l.redacted[key.Kind] = true
	case key.Name.Word == "custom_skill":
		l.redacted[model.Skill] = true
	default:
		l.redacted[model.Skill], l.redacted[model.Agent] = true, true
	}
}

// noteCoveredKinds notes which kinds of item the records evidently cover, judging by one name in them.
func (l *usageReport) noteCoveredKinds(records *usage.Records, key usage.Key, counted []*model.Item) {
	switch {
	case key.Kind == model.Agent:
		l.shown[model.Agent] = true
	case records.Format != usage.CSV:
		// A built-in command such as /clear proves nothing: it is recorded even by versions of Claude Code that do not record skills.
		if len(counted) > 0 || !isBuiltin(key) {
			l.shown[model.Skill], l.shown[model.Command] = true, true
		}
	case len(counted) > 0 && !slices.ContainsFunc(counted, func(item *model.Item) bool { return item.Kind != counted[0].Kind }):
		// A CSV file may list only one kind of item, so a matched name proves coverage only of that item's kind.
		l.shown[counted[0].Kind] = true
	}
}

// markCalleesPossiblyUsed marks as possibly used every item that is called by one that may have run, because a
// preloaded or forked item may leave no record.
func (l *usageReport) markCalleesPossiblyUsed(s *Snapshot) {
	var queue []*model.Item
	reached := map[*model.Item]bool{}
	for _, item := range s.Items {
		_, ran := l.tallies[item]
		if ran || l.doubts[item] != "" || isUsageRecorded(item) && l.explainUnknownUsage(item.Kind) != "" {
			queue, reached[item] = append(queue, item), true
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, edge := range s.Graph().Out(queue[0].ID) {
			if to := s.Item(edge.To); to != nil && !reached[to] && (edge.Type.Call() || edge.Doubtful) {
				queue, reached[to] = append(queue, to), true
				l.doubts[to] = "It may have run through " + queue[0].Name + "."
			}
		}
	}
}

// explainUnknownUsage says why the usage records cannot prove that an item of this kind went unused. It returns "" if
// the records can prove that.
func (l *usageReport) explainUnknownUsage(kind model.Kind) string {
	switch {
	case l.redacted[kind.Namespace()]:
		return fmt.Sprintf("The records hide the names of some %ss, so none is called unused. OTEL_LOG_TOOL_DETAILS=1 keeps the names.", kind)
	case !l.shown[kind]:
		return fmt.Sprintf("The records name no %s of these sources, so none is called unused.", kind)
	}
	return ""
}

func (l *usageReport) usageOfItem(item *model.Item) ItemUse {
	tally := l.tallies[item]
	use := ItemUse{Known: true, Count: tally.Count, Last: tally.Last}
	switch {
	case tally.Count > 0:
		if use.Shared = l.shared[item]; use.Shared > 0 {
			use.Remark = fmt.Sprintf("%d items answer to this name, and its uses count for each.", use.Shared+1)
		}
	case !isUsageRecorded(item):
		return ItemUse{}
	case tally.Traced:
		use.Remark = "It ran, but the records do not tell how often."
	default:
		use.Remark = cmp.Or(l.explainUnknownUsage(item.Kind), l.doubts[item])
		use.Unused = use.Remark == ""
	}
	return use
}

func (l *usageReport) listCaveats(s *Snapshot, records *usage.Records) (caveats []string) {
	for _, kind := range []model.Kind{model.Skill, model.Agent, model.Command} {
		if why := l.explainUnknownUsage(kind); why != "" &&
			slices.ContainsFunc(s.Items, func(item *model.Item) bool { return item.Kind == kind }) {
			caveats = append(caveats, why)
		}
	}
	if l.nameless > 0 {
		caveats = append(caveats, fmt.Sprintf("Uses left out, since they have text in the place of a name: %d.", l.nameless))
	}
	if records.Skipped > 0 {
		caveats = append(caveats, fmt.Sprintf("Lines or files that could not be read: %d.", records.Skipped))
	}
	return caveats
}
