package atlas

import (
	"slices"
	"strconv"
	"time"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
)

// Colour says by what the items are sorted into categories.
type Colour string

// The things that a tile's colour can stand for.
const (
	ByKind   Colour = "kind"
	ByHealth Colour = "health"
	ByOwner  Colour = "owner"
	ByAge    Colour = "age"
	ByUse    Colour = "use"
)

var allColours = []Colour{ByKind, ByHealth, ByOwner, ByAge, ByUse}

// Category is one entry of the legend.
type Category struct {
	// Key names the category in an address, and Tone names its colour in the style sheet.
	Key, Tone string
	// Label describes the items, and can follow their number, as in "3 with errors". It is empty if Kind describes them.
	Label string
	// Kind is set if the items are sorted by kind. Unloaded then marks those that Claude Code does not load.
	Kind     model.Kind
	Unloaded bool
}

// unmatched holds, whatever the colour stands for, the items that a search did not find.
var unmatched = Category{Key: "unmatched", Tone: "unmatched", Label: "not matching"}

func availableColours(s *index.Snapshot) []Colour {
	available := []Colour{ByKind, ByHealth}
	if slices.ContainsFunc(s.Items, func(item *model.Item) bool { return len(item.Owners) > 0 }) {
		available = append(available, ByOwner)
	}
	// Only a local checkout has a history.
	if slices.ContainsFunc(s.Repos, func(repo model.Repo) bool { return repo.Commit != "" && repo.URL == "" }) {
		available = append(available, ByAge)
	}
	if s.Records() != nil {
		available = append(available, ByUse)
	}
	return available
}

// categorize returns the categories of a colour, and a function that gives the index of an item's category.
func categorize(s *index.Snapshot, colour Colour) ([]Category, func(*entry) int) {
	switch colour {
	case ByHealth:
		return slices.Clone(healthCategories), func(e *entry) int { return e.health }
	case ByOwner:
		return ownerCategories(s)
	case ByAge:
		return ageCategories(s, time.Now())
	case ByUse:
		return useCategories(s)
	}
	return kindCategories()
}

func kindCategories() (categories []Category, categoryOf func(*entry) int) {
	kinds := model.Kinds()
	for _, kind := range kinds {
		tone := display.Either(kind.Callable(), string(kind), "other")
		categories = append(categories, Category{Key: string(kind), Tone: tone, Kind: kind},
			Category{Key: "unloaded-" + string(kind), Tone: tone, Kind: kind, Unloaded: true})
	}
	// Each kind has two categories in a row: the items that load, and those that do not.
	return categories, func(e *entry) int {
		if e.item.Status.Loads() {
			return 2 * slices.Index(kinds, e.item.Kind)
		}
		return 2*slices.Index(kinds, e.item.Kind) + 1
	}
}

// These are the indexes of healthCategories, the worst first.
const (
	hasError = iota
	hasWarning
	hasConflict
	mayConflict
	notChecked
	noFinding
)

var healthCategories = []Category{
	hasError:    {Key: "error", Tone: "error", Label: "with errors"},
	hasWarning:  {Key: "warning", Tone: "warning", Label: "with warnings"},
	hasConflict: {Key: "conflict", Tone: "conflict", Label: "in a judged conflict"},
	mayConflict: {Key: "possible", Tone: "possible", Label: "in a possible conflict"},
	notChecked:  {Key: "aside", Tone: "unknown", Label: "set aside and not checked"},
	noFinding:   {Key: "none", Tone: "good", Label: "with no error or warning"},
}

// healthOfItems returns a function that gives the worst that is known or estimated about an item.
func healthOfItems(s *index.Snapshot) func(*model.Item) int {
	worst := map[string]int{}
	record := func(id string, state int) {
		if before, found := worst[id]; !found || state < before {
			worst[id] = state
		}
	}
	stateOf := map[model.Severity]int{model.Error: hasError, model.Warning: hasWarning}
	for _, finding := range s.Findings {
		if state, shown := stateOf[finding.Severity]; shown && finding.Silenced == "" {
			record(finding.Item, state)
		}
	}
	for _, o := range s.Overlaps {
		if o.Level == model.Conflict && o.Dismissed == "" && o.Relation == "" && o.Scope == model.SameContext {
			state := hasConflict
			if o.Possible() {
				state = mayConflict
			}
			record(o.A, state)
			record(o.B, state)
		}
	}
	return func(item *model.Item) int {
		if state, found := worst[item.ID]; found {
			return state
		} else if item.Aside != "" {
			return notChecked
		}
		return noFinding
	}
}

// ownerTones has a colour for each of the owners with the most items. The other owners share one.
var ownerTones = []string{"first", "second", "third", "fourth", "fifth", "sixth"}

// ownerCategories sorts each item under the first of its owners.
func ownerCategories(s *index.Snapshot) (categories []Category, categoryOf func(*entry) int) {
	counts := question.Tally{}
	for _, item := range s.Items {
		if len(item.Owners) > 0 {
			counts[item.Owners[0]]++
		}
	}
	at := map[string]int{}
	for i, owner := range counts.LargestFirst() {
		if at[owner.Value] = min(i, len(ownerTones)); i < len(ownerTones) {
			categories = append(categories, Category{Key: "owner-" + owner.Value, Tone: ownerTones[i], Label: "owned by " + owner.Value})
		}
	}
	categories = append(categories, Category{Key: "others", Tone: "other", Label: "owned by others"},
		Category{Key: "none", Tone: "unknown", Label: "with no owner"})
	return categories, func(e *entry) int {
		if len(e.item.Owners) == 0 {
			return len(categories) - 1
		}
		return at[e.item.Owners[0]]
	}
}

func ageCategories(s *index.Snapshot, now time.Time) ([]Category, func(*entry) int) {
	s.LoadDates()
	monthsAgo := func(months int) string { return now.AddDate(0, -months, 0).Format(time.DateOnly) }
	// This is the first day of each category. As text, every date sorts after "0", and only a missing date before it.
	earliest := []string{monthsAgo(1), monthsAgo(6), monthsAgo(12), "0", ""}
	return []Category{
			{Key: "month", Tone: "most", Label: "changed this past month"},
			{Key: "half-year", Tone: "some", Label: "changed one to six months ago"},
			{Key: "year", Tone: "least", Label: "changed six to twelve months ago"},
			{Key: "older", Tone: "warning", Label: "changed over a year ago"},
			{Key: "unknown", Tone: "unknown", Label: "with no date"},
		}, func(e *entry) int {
			day := s.Changed(e.item)
			return slices.IndexFunc(earliest, func(from string) bool { return day >= from })
		}
}

// oftenUsed is the number of uses from which an item gets the strongest colour.
const oftenUsed = 10

func useCategories(s *index.Snapshot) ([]Category, func(*entry) int) {
	return []Category{
			{Key: "often", Tone: "most", Label: "used " + strconv.Itoa(oftenUsed) + " times or more"},
			{Key: "seldom", Tone: "some", Label: "used fewer than " + strconv.Itoa(oftenUsed) + " times"},
			{Key: "unused", Tone: "warning", Label: "with no recorded use"},
			{Key: "unknown", Tone: "unknown", Label: "with unknown use"},
		}, func(e *entry) int {
			use := s.Use(e.item.ID)
			return slices.Index([]bool{use.Count >= oftenUsed, use.Count > 0, use.Unused, true}, true)
		}
}
