// Package drafts helps before an extension is written. It checks whether an existing item already does the job, and it offers
// a guide that picks the right kind of extension and gives a starter file.
package drafts

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/embedding"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/overlap"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/text"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// MaxDraft is the size in bytes of the longest draft that is checked.
const MaxDraft = 256 << 10

// Draft is an extension that is not written yet.
type Draft struct {
	// Text is either a sentence that says what the new extension will do, or the extension's whole file.
	Text string `json:"text"`
	// Name is used if Text declares no name.
	Name string `json:"name,omitempty" param:"name" doc:"Its name."`
	// Kind is guessed from the frontmatter, if it is not given.
	Kind model.Kind `json:"kind,omitempty" param:"kind" doc:"skill, agent or command."`
	// File is the absolute path of the draft's file, if the draft is saved. The item at this path is left out of the comparison.
	File string `json:"-"`
}

// Result is the outcome of comparing a draft with the existing items.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Summary is the verdict as a sentence.
	Summary string `json:"summary"`
	// Kind, Name and Description are what was read from the draft.
	Kind        model.Kind `json:"kind"`
	Name        string     `json:"name,omitempty"`
	Description string     `json:"description"`
	// Nearest lists the existing items most similar to the draft, starting with the item that the verdict is about. The list is empty if no
	// item is similar enough.
	Nearest []Neighbour `json:"nearest"`
	// Conflicts lists the existing items that would compete with the draft for the same requests if both were loaded.
	Conflicts []Neighbour `json:"conflicts"`
	Clashes   []Clash     `json:"clashes"`
	// Takes estimates which tested requests the draft would take from others. CheckItem leaves it empty.
	Takes []triggers.Shift `json:"takes"`
	// Problems are faults in the draft's own frontmatter.
	Problems []string `json:"problems"`
}

// Neighbour is an existing item that is similar to a draft.
type Neighbour struct {
	model.Ref
	Level model.Level `json:"level,omitempty"`
	Score float64     `json:"score"`
	// Text is the item's description, in which the words shared with the draft are highlighted.
	Text model.Marked `json:"text"`
	// ByMeaning is true if the item was found only by embedding similarity, and not by shared words.
	ByMeaning bool `json:"byMeaning,omitempty"`
}

// Clash is an existing item or a Claude Code built-in that already has the draft's name.
type Clash struct {
	Message string `json:"message"`
	// Item is the existing item with the same name. It is nil if the name belongs to a Claude Code built-in.
	Item *model.Ref `json:"item,omitempty"`
}

const (
	neighboursShown = 6
	// rivalsAsked is how many overlapping items are looked up. The number is far larger than the number shown, so that enough items remain
	// after copies are removed.
	rivalsAsked = 60
)

// Check compares a draft with a snapshot. It finds the similar items, those that the draft would compete with, and those that
// have its name.
func Check(s *index.Snapshot, draft Draft) (Result, error) {
	embeddings := s.Finder().Meaning
	item, problems, err := readDraft(draft)
	if err != nil {
		return Result{}, err
	}
	isItself := func(id string) bool { return draft.File != "" && s.IsAt(s.Item(id), filepath.ToSlash(draft.File)) }
	check := compareWithExistingItems(s, embeddings, item, isItself)
	check.Problems = problems
	if at := slices.IndexFunc(s.Items, func(saved *model.Item) bool { return isItself(saved.ID) }); at >= 0 {
		item.ID, item.Name = s.Items[at].ID, s.Items[at].Name
	}
	check.Takes = triggers.Takes(s, item)
	return check, nil
}

// CheckItem is like Check for a skill, agent or command that is already in the snapshot.
func CheckItem(s *index.Snapshot, item *model.Item) Result {
	embeddings := s.Finder().Meaning
	return compareWithExistingItems(s, embeddings, item, func(id string) bool { return id == item.ID })
}

// CheckApartFrom is like CheckItem for an item from anywhere. It leaves out the snapshot's items that skip accepts.
func CheckApartFrom(s *index.Snapshot, item *model.Item, skip func(id string) bool) Result {
	return compareWithExistingItems(s, s.Finder().Meaning, item, skip)
}

func compareWithExistingItems(s *index.Snapshot, embeddings *embedding.Embeddings, item *model.Item, isItself func(id string) bool) Result {
	check := Result{
		Kind: item.Kind, Name: item.Name, Description: item.Trigger(), Clashes: findNameClashes(s, item, isItself),
		Nearest: []Neighbour{}, Problems: []string{}, Takes: []triggers.Shift{},
	}
	rivals := slices.DeleteFunc(s.Analysis().Rivals(item, rivalsAsked), func(m overlap.Match) bool { return isItself(m.ID) })
	fillVerdict(s, &check, item, rankSimilarItems(s, embeddings, item, isItself), rivals)
	return check
}

func readDraft(draft Draft) (item *model.Item, problems []string, err error) {
	if len(draft.Text) > MaxDraft {
		return nil, nil, question.Invalid("the draft is longer than the limit of %d KiB; its frontmatter and first sections are enough",
			MaxDraft>>10)
	}
	if draft.Kind != "" && !draft.Kind.Callable() {
		return nil, nil, question.Invalid("the kind must be skill, agent or command")
	}
	written, _ := source.Text([]byte(draft.Text))
	if strings.ContainsRune(written, 0) {
		return nil, nil, question.Invalid("the draft cannot be read: %v", source.ErrBinary)
	}
	var faults fault.List
	item = parseDraft(written, draft.Kind, &faults)
	if !hasNonStopWord(item.Trigger()) {
		return nil, nil, question.Invalid("the draft says nothing to compare; write a sentence that says what it will do, or paste its file")
	}
	item.Name, item.Status = strings.TrimPrefix(strings.TrimSpace(cmp.Or(item.Fields.Name, draft.Name)), "/"), model.Active
	problems = []string{}
	for _, f := range faults {
		problems = append(problems, fmt.Sprintf("Line %d: %s", f.Line, f.Message))
	}
	return item, problems, nil
}

// descriptionLine finds a description, with its indented lines, in frontmatter that cannot be parsed.
var descriptionLine = regexp.MustCompile(`description:(.*(?:\n .*)*)`)

// parseDraft records the faults that Claude Code would find in a draft, but still reads what the author meant. Otherwise a
// draft with broken frontmatter would match nothing and look like a new idea.
func parseDraft(written string, kind model.Kind, faults *fault.List) *model.Item {
	meant := strings.TrimSpace(written)
	if strings.HasPrefix(meant, "```") && strings.HasSuffix(meant, "\n```") { // as copied from a chat
		_, written, _ = strings.Cut(strings.TrimSuffix(meant, "```"), "\n")
		meant = strings.TrimSpace(written)
	}
	meant = strings.ReplaceAll(meant, "\u00a0", " ") // as copied from a web page
	kind = cmp.Or(kind, guessKindFromFrontmatter(parse.Head(meant)))
	*faults = append(*faults, parse.Markdown(kind, "draft", written).Faults...)
	definition := parse.Markdown(kind, "draft", meant)
	item := new(definition.Item)
	if !definition.Described {
		whole := item.Body
		if line := descriptionLine.FindStringSubmatch(item.Source); definition.Lost != "" && line != nil {
			whole = line[1]
		}
		item.Description = model.ShortLine(whole, model.DefaultListingChars)
		if item.Description == strings.Join(strings.Fields(item.Body), " ") {
			item.Body = "" // Otherwise the same sentence would be scored twice.
		}
	}
	return item
}

// guessKindFromFrontmatter guesses a draft's kind from its frontmatter. The draft is an agent if the frontmatter has a key that only agents
// use.
func guessKindFromFrontmatter(head *parse.Node) model.Kind {
	for _, pair := range head.Pairs() {
		_, ofAgent := vocab.FieldOf(model.Agent, pair.Key)
		if _, ofSkill := vocab.FieldOf(model.Skill, pair.Key); ofAgent && !ofSkill {
			return model.Agent
		}
	}
	return model.Skill
}

func hasNonStopWord(description string) bool {
	for token := range text.Tokens(description) {
		if !token.Stop {
			return true
		}
	}
	return false
}

func findNameClashes(s *index.Snapshot, draft *model.Item, isItself func(id string) bool) []Clash {
	clashes := []Clash{}
	name, isAgent := draft.Name, draft.Kind == model.Agent
	if name == "" {
		return clashes
	}
	if message := describeBuiltinClash(draft.Kind, name); message != "" {
		clashes = append(clashes, Clash{Message: message})
	}
	for _, item := range s.Items {
		if len(clashes) == neighboursShown || !item.Kind.Callable() || (item.Kind == model.Agent) != isAgent || !item.Status.Usable() {
			continue
		}
		if index.AnswersTo(item, name) && !isItself(item.ID) {
			message := fmt.Sprintf("A %s in %s already answers to %s.", item.Kind, item.Repo, name)
			if isAgent {
				message = "An" + message[1:]
			}
			clashes = append(clashes, Clash{Message: message, Item: new(item.Ref())})
		}
	}
	return clashes
}
