package review

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
)

// renameSimilarity is the share of its text that a file must keep to count as renamed. Git uses the same threshold.
const renameSimilarity = 0.5

// A phrase that more than maxHolders of the removed files share is boilerplate, and does not help to tell which one was renamed.
const maxHolders = 100

// pair is one item before and after the change. One side is nil if it is added or removed.
type pair struct{ before, after *model.Item }

// identities are the keys by which an item is matched with its later self, the most reliable first. An empty key matches nothing.
var identities = []func(*model.Item) string{
	func(it *model.Item) string { return it.StableKey },
	func(it *model.Item) string { return namespace(it) + "\x00" + it.Name + "\x00" + content(it) },
	func(it *model.Item) string { return textIf(content(it) != "", namespace(it)+"\x00"+content(it)) },
	func(it *model.Item) string { return textIf(it.Kind == model.Hook, it.Path+"\x00"+it.Name) },
	func(it *model.Item) string {
		return textIf(it.Kind == model.Hook || it.Kind == model.MCP, it.Path+"\x00"+it.Description)
	},
	func(it *model.Item) string {
		return textIf(it.Kind == model.Hook && it.Plugin != "", it.Plugin+"\x00"+it.Name)
	},
	func(it *model.Item) string {
		return textIf(it.Kind != model.Hook && it.Kind != model.Instructions, namespace(it)+"\x00"+it.Name)
	},
}

func textIf(holds bool, key string) string {
	if holds {
		return key
	}
	return ""
}

// namespace returns an item's kind, counting commands as skills, so that a command that becomes a skill is still matched.
func namespace(it *model.Item) string {
	return strings.Replace(string(it.Kind), string(model.Command), string(model.Skill), 1)
}

func content(it *model.Item) string {
	if it.Kind == model.Hook || it.Kind == model.MCP {
		return it.Description
	}
	return strings.TrimSpace(it.Body)
}

func itemsOf(s *index.Snapshot, repo string) []*model.Item {
	return slices.DeleteFunc(slices.Clone(s.Items), func(it *model.Item) bool { return it.Repo != repo })
}

// matchItems pairs each item before the change with the same item after it.
func (r *reportBuilder) matchItems() {
	gone, fresh := itemsOf(r.Before, r.Repo), itemsOf(r.After, r.Repo)
	r.successors, r.predecessors = map[string]string{}, map[string]string{}
	unpaired := func() {
		gone = slices.DeleteFunc(gone, func(it *model.Item) bool { return r.successors[it.ID] != "" })
		fresh = slices.DeleteFunc(fresh, func(it *model.Item) bool { return r.predecessors[it.ID] != "" })
	}
	for _, identity := range identities {
		waiting := map[string][]*model.Item{}
		for _, item := range gone {
			waiting[identity(item)] = append(waiting[identity(item)], item)
		}
		for _, item := range fresh {
			if key := identity(item); key != "" && len(waiting[key]) > 0 {
				r.join(waiting[key][0], item)
				waiting[key] = waiting[key][1:]
			}
		}
		unpaired()
	}
	r.matchByWords(gone, fresh)
	unpaired()
	r.matchByMembers(gone, fresh)
	unpaired()
	// Unmatched items are marked as such. A hook's id depends on its position in the file, so another hook may now have the same id.
	const unmatched = "-"
	for _, item := range gone {
		r.pairs, r.successors[item.ID] = append(r.pairs, pair{before: item}), unmatched
	}
	for _, item := range fresh {
		r.pairs, r.predecessors[item.ID] = append(r.pairs, pair{after: item}), unmatched
	}
}

func (r *reportBuilder) join(before, after *model.Item) {
	r.pairs, r.successors[before.ID], r.predecessors[after.ID] = append(r.pairs, pair{before, after}), after.ID, before.ID
	if before.Path == after.Path || before.Kind == model.Hook || before.Kind == model.MCP || definedInMarketplace(before) {
		return
	}
	r.moved[before.Path] = after.Path
	for _, file := range before.Files {
		r.moved[file.Path] = path.Join(path.Dir(after.Path), inFolder(before, file))
	}
}

func inFolder(item *model.Item, file model.File) string {
	return strings.TrimPrefix(file.Path, path.Dir(item.Path)+"/")
}

// matchByWords pairs the files that were both renamed and edited, starting with the most similar.
func (r *reportBuilder) matchByWords(gone, fresh []*model.Item) {
	type candidate struct {
		pair
		share float64
	}
	if len(gone) == 0 || len(fresh) == 0 {
		return
	}
	var candidates []candidate
	holders, sizes := map[string][]*model.Item{}, map[*model.Item]int{}
	for _, item := range gone {
		for phrase := range bigramsOf(item) {
			holders[phrase] = append(holders[phrase], item)
		}
	}
	isBoilerplate := func(phrase string, _ bool) bool { return len(holders[phrase]) > maxHolders }
	for _, items := range holders {
		if len(items) <= maxHolders {
			for _, item := range items {
				sizes[item]++
			}
		}
	}
	for _, item := range fresh {
		shared, phrases := map[*model.Item]int{}, bigramsOf(item)
		maps.DeleteFunc(phrases, isBoilerplate)
		for phrase := range phrases {
			for _, holder := range holders[phrase] {
				shared[holder]++
			}
		}
		for holder, count := range shared {
			if share := float64(2*count) / float64(sizes[holder]+len(phrases)); share >= renameSimilarity {
				candidates = append(candidates, candidate{pair{holder, item}, share})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.share, a.share), cmp.Compare(a.before.ID, b.before.ID), cmp.Compare(a.after.ID, b.after.ID))
	})
	for _, b := range candidates {
		if r.successors[b.before.ID] == "" && r.predecessors[b.after.ID] == "" {
			r.join(b.before, b.after)
		}
	}
}

// matchByMembers pairs a plugin with the new one that took over most of its items.
func (r *reportBuilder) matchByMembers(gone, fresh []*model.Item) {
	sizes, taken := map[string]int{}, map[[2]string]int{}
	for _, item := range itemsOf(r.Before, r.Repo) {
		if item.Plugin == "" || item.Kind == model.Plugin {
			continue
		}
		sizes[item.Root]++
		if r.successors[item.ID] != "" {
			taken[[2]string{item.Root, r.successor(item.ID).Root}]++
		}
	}
	for _, before := range gone {
		for _, after := range fresh {
			if before.Kind == model.Plugin && after.Kind == model.Plugin && r.predecessors[after.ID] == "" &&
				2*taken[[2]string{before.Root, after.Root}] > sizes[before.Root] {
				r.join(before, after)
				break
			}
		}
	}
}

// bigramsOf returns the pairs of adjacent words in an item. Each is prefixed with the namespace, so that items of different
// kinds never match.
func bigramsOf(item *model.Item) map[string]bool {
	phrases := map[string]bool{}
	if item.Body == "" {
		return phrases
	}
	words, kind := splitWords(item.Description+"\n"+item.Body), namespace(item)
	for i := 1; i < len(words); i++ {
		phrases[kind+" "+words[i-1]+words[i]] = true
	}
	return phrases
}
