package edit

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"mvdan.cc/sh/v3/syntax"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/review"
)

// RenameQuery asks for the patch that gives a skill, an agent, a command or a plugin another name.
type RenameQuery struct {
	ID   string `path:"id"`
	To   string `param:"to" doc:"The new name."`
	File bool   `param:"file" doc:"Rename the item's file or folder even if it does not bear the item's name."`
}

// Rename is a proved patch that renames an item, with what it leaves to do.
type Rename struct {
	Item model.Ref `json:"item"`
	// To is the new name, with the item's prefix.
	To string `json:"to"`
	// Command applies the patch, when it is run in the repository's folder.
	Command string `json:"command"`
	// Patch is nil, and Diff is empty, if there are objections.
	Patch *patch.Patch `json:"-"`
	Diff  string       `json:"diff"`
	// Applies is false if Diff is only for reading, because it hides something. Command still works.
	Applies bool `json:"applies"`
	Files   int  `json:"files"`
	Proof
	Leftovers
}

// CanRename reports whether items of a kind can be renamed.
func CanRename(kind model.Kind) bool { return kind.Callable() || kind == model.Plugin }

// RenameByName makes the query for an item's name, path or id. Whoever calls an item by its file's name means the file too.
func RenameByName(s *index.Snapshot, from, to, repo string) (RenameQuery, error) {
	item, err := s.Find(from, repo)
	if err != nil {
		return RenameQuery{}, err
	}
	return RenameQuery{ID: item.ID, To: to, File: vocab.BareName(strings.TrimPrefix(from, "/")) == pathName(item)}, nil
}

// Answer checks the new name, makes the patch and proves it.
func (q RenameQuery) Answer(ctx context.Context, s *index.Snapshot) (Rename, error) {
	item, err := s.ItemByID(q.ID)
	if err != nil {
		return Rename{}, err
	}
	oldWord, to := vocab.BareName(item.Name), strings.TrimPrefix(strings.TrimSpace(q.To), "/")
	r := newRewriter(nil, s, item, vocab.BareName(to))
	if r.words = []string{oldWord}; q.File && pathName(item) != oldWord {
		r.words = append(r.words, pathName(item))
	}
	r.words = slices.DeleteFunc(r.words, func(word string) bool { return word == r.newWord })
	rename := Rename{Item: item.Ref(), To: strings.TrimSuffix(item.Name, oldWord) + r.newWord}
	if err := cmp.Or(checkReadable(s, item.Repo), r.checkNewName(to, rename.To)); err != nil {
		return Rename{}, err
	}
	change, err := r.rename(&rename.Leftovers)
	if err != nil {
		return Rename{}, question.Invalid("%v", err)
	}
	if rename.Proof, err = Prove(ctx, s, item.Repo, change); err != nil {
		return Rename{}, err
	}
	// Left has these lines already, each with its reason.
	rename.Cautions = slices.DeleteFunc(rename.Cautions, func(c Remark) bool { return strings.HasPrefix(c.Message, review.StillNames) })
	r.proveName(&rename)
	if len(rename.Objections) > 0 {
		return rename, nil
	}
	rename.Patch, rename.Files, rename.Command = change, len(change.Files()), q.command(s, item, r.newWord)
	rename.Diff, err = change.Diff()
	if rename.Applies = err == nil; !rename.Applies {
		rename.Diff = change.Shown()
	}
	return rename, nil
}

func (r *rewriter) rename(rest *Leftovers) (*patch.Patch, error) {
	tree, err := r.snapshot.Repo(r.item.Repo).Open()
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	r.editor = patch.NewEditor(tree)
	*rest, err = r.rewrite()
	if err := cmp.Or(err, r.renameDeclaration(), r.renameTools(), r.moveFiles()); err != nil {
		return nil, err
	}
	return r.editor.Patch()
}

var validName = regexp.MustCompile(`^[a-z0-9]+([-_][a-z0-9]+)*$`)

const longestName = 64

// checkNewName refuses a name that is invalid, or that another item has where this one is listed.
func (r *rewriter) checkNewName(written, full string) error {
	var value any
	switch item := r.item; {
	case !CanRename(item.Kind):
		return question.Invalid("only a skill, an agent, a command or a plugin can be renamed, and %s is none of these", item.Name)
	case written == "":
		return question.Invalid("give the new name")
	case !validName.MatchString(r.newWord) || len(r.newWord) > longestName:
		return question.Invalid("%q is not a valid name: use at most %d lower-case letters, digits and hyphens", model.Shorten(written, 80),
			longestName)
	case yaml.Unmarshal([]byte(r.newWord), &value) != nil || value != r.newWord:
		return question.Invalid("%q is not a valid name, since YAML does not read it as text", r.newWord)
	case !strings.HasSuffix(":"+full, ":"+written):
		return question.Invalid("a rename keeps the prefix, so it can give %s, but not %s", full, model.Shorten(written, 80))
	case len(r.words) == 0:
		return question.Invalid("%s has that name already", item.Name)
	case full != item.Name && item.Kind.Callable() && vocab.BuiltinOf(item.Kind, full) == vocab.BuiltinCommand:
		return question.Invalid("%s is taken: it is built into Claude Code", full)
	}
	for _, other := range r.snapshot.Items {
		if other.Repo != r.item.Repo || other == r.item ||
			cmp.Or(other.Kind.Namespace(), other.Kind) != cmp.Or(r.item.Kind.Namespace(), r.item.Kind) {
			continue
		}
		for _, p := range other.Placements {
			isNamed := slices.ContainsFunc(p.Names(), func(name string) bool { return strings.EqualFold(name, full) })
			// Another plugin's item keeps its prefixed name, and one that lies apart and never loads takes no name away.
			if isNamed && (p.Root == r.item.Root || p.Status != model.Library && p.Plugin == r.item.Plugin || other.Kind == model.Plugin) {
				return question.Invalid("%s is taken by the %s at %s", full, other.Kind, other.Path)
			}
		}
	}
	return nil
}

// proveName objects unless the item has its new name afterwards, and warns of a built-in of that name, or a file that keeps another.
func (r *rewriter) proveName(rename *Rename) {
	item := r.item
	if !slices.ContainsFunc(rename.After.Items, func(after *model.Item) bool {
		return after.Repo == item.Repo && after.Kind == item.Kind && after.Name == rename.To
	}) {
		rename.Objections = append(rename.Objections,
			Remark{item.Repo, item.Path, item.Line, "Its name would not become " + rename.To + "."})
	}
	if item.Kind.Callable() && vocab.IsBuiltin(item.Kind, rename.To) {
		rename.Cautions = append(rename.Cautions,
			Remark{Repo: item.Repo, Message: "Claude Code has a built-in named " + rename.To + " too."})
	}
	if at := home(item, item.Path); at != "." && !slices.Contains(r.words, pathName(item)) && pathName(item) != r.newWord {
		rename.Cautions = append(rename.Cautions, Remark{Repo: item.Repo, Message: fmt.Sprintf(
			"%s does not bear the old name, and so stays where it is.", at)})
	}
}

// command names the item as briefly as leads back to this query.
func (q RenameQuery) command(s *index.Snapshot, item *model.Item, newWord string) string {
	from := item.Path
	for _, name := range []string{pathName(item), item.Plugin + ":" + pathName(item), item.Name} {
		if again, err := RenameByName(s, name, q.To, item.Repo); err == nil && again.ID == q.ID &&
			(again.File == q.File || pathName(item) == vocab.BareName(item.Name)) {
			from = name
		}
	}
	quoted, _ := syntax.Quote(from, syntax.LangBash)
	return "skillatlas rename --write " + quoted + " " + newWord
}
