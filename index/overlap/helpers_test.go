package overlap

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

const (
	notes   = "Write release notes from the commits since the last tag."
	review  = "Review a pull request for bugs, style problems and missing tests."
	checkPR = "Review the pull request and report bugs and missing tests."
	steps   = "List the commits.\nGroup them by type.\nWrite the file."
)

// define makes an item from an id of the form repo/folder/name. Its default
// body is a word of its own, so that no two look like copies.
func define(kind model.Kind, id, description string, body ...string) *model.Item {
	parts := strings.Split(id, "/")
	it := &model.Item{
		ID: id, Repo: parts[0], Root: parts[1], Name: parts[2], Path: parts[1] + "/" + parts[2] + "/SKILL.md",
		Kind: kind, Status: model.Active, Description: description, Body: strings.Join(body, "\n"),
	}
	if body == nil {
		it.Body = fmt.Sprintf("x%x", hashStrings(id))
	}
	it.Source = description + "\n" + it.Body
	return it
}

func skill(id, description string, body ...string) *model.Item {
	return define(model.Skill, id, description, body...)
}

func withEdits(it *model.Item, change func(*model.Item)) *model.Item {
	changed := *it
	change(&changed)
	return &changed
}

func manual(it *model.Item) { it.Fields.DisableModelInvocation = true }

// contextsOf makes a context of every folder.
func contextsOf(items []*model.Item) []*model.Context {
	var contexts []*model.Context
	byID := map[string]*model.Context{}
	for _, it := range items {
		id := it.Repo + "/" + it.Root
		if byID[id] == nil {
			byID[id] = &model.Context{ID: id}
			contexts = append(contexts, byID[id])
		}
		byID[id].Members = append(byID[id].Members, model.Member{Item: it, Placement: model.Placement{Status: it.Status}})
	}
	return contexts
}

func analyze(items ...*model.Item) *Analysis { return Analyze(items, contextsOf(items), nil) }

// listed gives each overlap as "a b level scope".
func listed(a *Analysis) []string {
	var lines []string
	for _, o := range a.Overlaps {
		lines = append(lines, fmt.Sprint(o.A, " ", o.B, " ", o.Level, " ", o.Scope))
	}
	return lines
}

// generate makes n items about n/4 subjects, some of them copies.
func generate(seed uint64, n, repos, folders int) []*model.Item {
	dice := rand.New(rand.NewPCG(seed, 0))
	const vocabulary = 20000
	common := rand.NewZipf(dice, 1.1, 10, vocabulary)
	prose := func(subject, words int) string {
		var s strings.Builder
		for range words {
			if dice.IntN(2) == 0 {
				fmt.Fprintf(&s, "w%d ", common.Uint64())
			} else {
				fmt.Fprintf(&s, "w%d ", hashStrings(fmt.Sprint(subject, dice.IntN(words/2)))%vocabulary)
			}
		}
		return s.String()
	}
	items := make([]*model.Item, n)
	for i := range items {
		subject := dice.IntN(n / 4)
		id := fmt.Sprintf("r%d/f%d/job-%d", dice.IntN(repos), dice.IntN(folders), i)
		items[i] = define([]model.Kind{model.Skill, model.Agent}[i%2], id, prose(subject, 20), prose(subject, 400))
		if i > 0 && dice.IntN(8) == 0 {
			original := items[dice.IntN(i)]
			items[i] = define(original.Kind, id, original.Description, original.Body)
		}
	}
	return items
}
