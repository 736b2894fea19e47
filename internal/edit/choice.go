package edit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/patch"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/internal/rivals"
)

// Choice names a fix that needs a person's decision, and so is never made unasked. An item is given by its id, name or path.
type Choice struct {
	Manual   string `param:"manual" doc:"Make this skill or command manual, so that only its slash starts it."`
	Reword   string `param:"reword" doc:"Give this item the description that a judge proposed."`
	Against  string `param:"against" doc:"With reword, the rival that the proposal was made for, if there are several."`
	Merge    string `param:"merge" doc:"Delete this item, and repoint its callers."`
	Into     string `param:"into" doc:"With merge, the item to keep."`
	Update   string `param:"update" doc:"Bring the upstream's later changes into this copy."`
	Upstream string `param:"upstream" doc:"With update, the repository to take for the upstream."`
}

// chosen is a checked choice.
type chosen struct {
	item  *model.Item
	title string
	// flags asks skillatlas fix for the same choice.
	flags []string
	edit  func(*patch.Editor, *Offer) error
	// reached reports whether the item, as it is after the patch, is what was asked for. The item is nil if it is gone.
	reached func(*model.Item) bool
}

func (c Choice) check(ctx context.Context, s *index.Snapshot, repo string) (chosen, error) {
	named := slices.DeleteFunc([]string{c.Manual, c.Reword, c.Merge, c.Update}, func(name string) bool { return name == "" })
	switch {
	case (c.Merge == "") != (c.Into == ""):
		return chosen{}, question.Invalid("a merge needs both the item that goes (merge) and the item that stays (into)")
	case c.Against != "" && c.Reword == "":
		return chosen{}, question.Invalid("against goes only with reword")
	case c.Upstream != "" && c.Update == "":
		return chosen{}, question.Invalid("upstream goes only with update")
	case len(named) != 1:
		return chosen{}, question.Invalid("ask for one of manual, reword, merge and update at a time")
	}
	item, err := findCallable(s, named[0], repo)
	var other *model.Item
	if name := c.Into + c.Against; err == nil && name != "" {
		other, err = findCallable(s, name, display.Either(c.Into != "" && s.Item(name) == nil, item.Repo, ""))
	}
	switch {
	case err != nil:
		return chosen{}, err
	case c.Manual != "":
		return makeManual(s, item), nil
	case c.Reword != "":
		return reword(s, item, other)
	case c.Update != "":
		return update(ctx, s, item, c.Upstream)
	case item == other:
		return chosen{}, question.Invalid("an item cannot be merged into itself")
	}
	return merge(s, item, other), nil
}

func findCallable(s *index.Snapshot, name, repo string) (*model.Item, error) {
	item, err := s.Find(name, repo)
	if err == nil && !item.Kind.Callable() {
		err = question.Invalid("%s is not a skill, an agent or a command", item.Name)
	}
	return item, err
}

// offer makes the patch and proves it.
func (c chosen) offer(ctx context.Context, s *index.Snapshot) (Offer, error) {
	offer := newOffer(c.item.Repo, c.title, c.flags)
	if err := checkReadable(s, c.item.Repo); err != nil {
		return offer, err
	}
	tree, err := s.Repo(c.item.Repo).Open()
	if err != nil {
		return offer, err
	}
	defer tree.Close()
	editor := patch.NewEditor(tree)
	refusal := c.edit(editor, &offer)
	change, err := editor.Patch()
	if err := cmp.Or(refusal, err); err != nil {
		offer.Objections = append(offer.Objections, remarkAt(c.item, display.Capital(err.Error())+"."))
	}
	if len(offer.Objections) > 0 {
		offer.Cautions = []Remark{}
		return offer, nil
	}
	if change.Empty() {
		return offer, nil
	}
	proof, err := Prove(ctx, s, c.item.Repo, change)
	if err != nil {
		return offer, err
	}
	if !c.reached(proof.After.Item(c.item.ID)) {
		proof.Objections = append(proof.Objections, remarkAt(c.item, "The edit would not take effect. Check the file's frontmatter."))
	}
	if offer.Objections = proof.Objections; len(offer.Objections) > 0 {
		offer.Cautions, offer.Left = []Remark{}, nil
		return offer, nil
	}
	offer.Cautions = slices.Insert(offer.Cautions, 0, proof.Cautions...)
	offer.setPatch(change)
	return offer, nil
}

func remarkAt(item *model.Item, message string) Remark {
	return Remark{Repo: item.Repo, Path: item.Path, Line: item.Line, Message: message}
}

// argumentFor returns an item's name if that finds the item, and else its path.
func argumentFor(s *index.Snapshot, item *model.Item) string {
	if found, _ := s.Find(item.Name, item.Repo); found == item {
		return item.Name
	}
	return item.Path
}

func makeManual(s *index.Snapshot, item *model.Item) chosen {
	return chosen{
		item: item, title: fmt.Sprintf("Make the %s %s manual", item.Kind, item.Name), flags: []string{"--manual", argumentFor(s, item)},
		edit: func(e *patch.Editor, _ *Offer) error {
			switch {
			case item.Kind == model.Agent:
				return fmt.Errorf("the agent %s cannot be made manual, since only skills and commands have that setting", item.Name)
			case item.Fields.DisableModelInvocation:
				return nil
			case item.Fields.HiddenFromMenu:
				return fmt.Errorf("nothing could start %s, since it has no slash", item.Name)
			}
			return setKey(e, item.Path, "disable-model-invocation", true)
		},
		reached: func(after *model.Item) bool { return after != nil && after.Fields.DisableModelInvocation },
	}
}

func reword(s *index.Snapshot, item, rival *model.Item) (chosen, error) {
	var proposed []*model.Item
	for _, other := range s.Items {
		if judged := s.Judged(item, other); other != item && (rival == nil || other == rival) && judged != nil && judged.FixFor == item.ID &&
			!slices.ContainsFunc(proposed, func(earlier *model.Item) bool { return s.Judged(item, earlier).Fix == judged.Fix }) {
			proposed = append(proposed, other)
		}
	}
	if len(proposed) == 0 {
		return chosen{}, question.NotFound("no judge has proposed a description for %s as it reads now; see skillatlas judge", item.Name)
	}
	if len(proposed) > 1 {
		return chosen{}, question.Invalid("%s has %d proposed descriptions; name a rival with against, such as %s or %s",
			item.Name, len(proposed), argumentFor(s, proposed[0]), argumentFor(s, proposed[1]))
	}
	trial, err := rivals.TryPair(s, item.ID, proposed[0].ID, rivals.Wording{}, rivals.Wording{})
	text, flags := strings.TrimSpace(s.Judged(item, proposed[0]).Fix), []string{"--reword", argumentFor(s, item)}
	if rival != nil && rival.Repo == item.Repo {
		flags = append(flags, "--against", argumentFor(s, rival))
	}
	return chosen{
		item: item, title: fmt.Sprintf("Reword the %s %s as the judge proposes", item.Kind, item.Name), flags: flags,
		edit: func(e *patch.Editor, offer *Offer) error {
			if tried := trial.Pair.Proposal; tried != nil && tried.Withheld {
				return fmt.Errorf("the new description of %s might lose a routed test", item.Name)
			}
			if strings.Contains(text, redact.Mask) {
				return fmt.Errorf("the new description of %s holds a masked value", item.Name)
			}
			offer.Cautions = append(offer.Cautions, remarkAt(item, "A language model wrote the new description. Read it before you keep it."))
			if item.Fields.WhenToUse != "" { // The judge read both texts as one, and its proposal stands for both.
				if err := setKey(e, item.Path, "when_to_use", nil); err != nil {
					return err
				}
			}
			return setKey(e, item.Path, "description", text)
		},
		reached: func(after *model.Item) bool {
			return after != nil && slices.Equal(strings.Fields(after.Trigger()), strings.Fields(text))
		},
	}, err
}

func merge(s *index.Snapshot, drop, keep *model.Item) chosen {
	return chosen{
		item: drop, title: fmt.Sprintf("Merge the %s %s into the %s %s", drop.Kind, drop.Name, keep.Kind, keep.Name),
		flags: []string{"--merge", argumentFor(s, drop), "--into", argumentFor(s, keep)},
		edit: func(e *patch.Editor, offer *Offer) error {
			place := home(drop, drop.Path)
			holds := func(other *model.Item) bool {
				return other.Repo == drop.Repo && other.Path != drop.Path && (place == "." || strings.HasPrefix(other.Path, place+"/"))
			}
			switch {
			case keep.Repo != drop.Repo:
				return fmt.Errorf("the %s %s is in another repository, and a patch is for one", keep.Kind, keep.Name)
			case !keep.Status.Usable():
				return fmt.Errorf("the %s %s does not load, so it cannot take over", keep.Kind, keep.Name)
			case place == "." || slices.ContainsFunc(s.Items, holds):
				return fmt.Errorf("the folder of %s holds more than that skill", drop.Name)
			case slices.ContainsFunc(drop.Placements, func(p model.Placement) bool { return p.Path != drop.Path }):
				return fmt.Errorf("a link leads to %s, and would be left broken", drop.Name)
			}
			e.Delete(place)
			if err := checkNothingPrivateGoes(e, s, drop); err != nil {
				return err
			}
			leftovers, err := Repoint(e, s, drop, keep)
			offer.Left = &leftovers
			if lost := lostInMerge(drop, keep); lost != "" {
				offer.Cautions = append(offer.Cautions, remarkAt(drop, fmt.Sprintf(
					"It deletes what %s lacks: %s. First move over what you want to keep.", keep.Name, lost)))
			}
			return err
		},
		reached: func(after *model.Item) bool { return after == nil },
	}
}

// checkNothingPrivateGoes refuses to delete a private or untracked file along with a shared item, since git could not bring it back.
func checkNothingPrivateGoes(e *patch.Editor, s *index.Snapshot, drop *model.Item) error {
	deletion, err := e.Patch()
	if err != nil {
		return err
	}
	// An item that is itself new may go with its other new files, but not with ignored ones.
	for _, audience := range []model.Audience{model.ForTeam, model.ForPublic} {
		shared, err := s.Repo(drop.Repo).OpenFor(audience)
		if err != nil {
			return source.Cause(err)
		}
		isPrivate := func(file patch.File) bool { return shared.Withheld(file.From, false) }
		losesOne := !shared.Withheld(drop.Path, false) && slices.ContainsFunc(deletion.Files(), isPrivate)
		shared.Close()
		if losesOne {
			return fmt.Errorf("the folder of %s holds a file that is private or that git does not track; move that away first", drop.Name)
		}
	}
	return nil
}

// lostInMerge counts the lines and files that only the deleted item has. It returns "" if there are none.
func lostInMerge(drop, keep *model.Item) string {
	kept, lines, files := map[string]bool{"": true}, 0, 0
	for line := range strings.Lines(keep.Body) {
		kept[strings.TrimSpace(line)] = true
	}
	for line := range strings.Lines(drop.Body) {
		if !kept[strings.TrimSpace(line)] {
			lines++
		}
	}
	for _, file := range drop.Files {
		if !slices.ContainsFunc(keep.Files, file.SameContent) {
			files++
		}
	}
	return display.Either(lines > 0, display.Counted(lines, "line")+" of text", "") + display.Either(lines > 0 && files > 0, " and ", "") +
		display.Either(files > 0, display.Counted(files, "supporting file"), "")
}
