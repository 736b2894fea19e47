package overlap

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestFamilies(t *testing.T) {
	original := skill("r/a/notes", notes, steps)
	withFile := func(it *model.Item, name, text string) *model.Item {
		return withEdits(it, func(it *model.Item) {
			it.Files = []model.File{{Path: strings.TrimSuffix(it.Path, "SKILL.md") + name, Size: int64(len(text)), Text: text}}
		})
	}
	sections := func(line string) string {
		var body strings.Builder
		for _, lines := range []int{1, 3, 2, 5, 1, 4, 2} {
			body.WriteString("## " + strings.Repeat(line+"\n", lines+1))
		}
		return body.String()
	}
	twin := skill("s/b/notes", notes, steps)
	for name, c := range map[string]struct {
		a, b *model.Item
		want string
	}{
		"same text":    {original, twin, "identical"},
		"same files":   {withFile(original, "x.md", "one"), withFile(twin, "x.md", "one"), "identical"},
		"edited file":  {withFile(original, "x.md", "one"), withFile(twin, "x.md", "two"), "drifted"},
		"renamed file": {withFile(original, "x.md", "one"), withFile(twin, "y.md", "one"), "drifted"},
		"added file":   {original, withFile(twin, "x.md", "one"), "drifted"},
		"edited":       {original, skill("r/b/notes", "Draft release notes.", steps+" Tag it."), "drifted"},
		"renamed":      {original, skill("r/b/changelog", notes, steps+" Tag it."), "drifted"},
		"in a plugin": {
			original, withEdits(skill("r/b/kit:notes", "Draft release notes.", steps), func(it *model.Item) { it.Plugin = "kit" }), "drifted"},
		"comments in code are no outline": {
			skill("r/a/notes", notes, "```sh", sections("git log"), "```"),
			skill("r/b/notes", "Take minutes.", "~~~", sections("rec"), "~~~"), "none"},
		"translated": {
			skill("r/a/notes", notes, sections("List commits")), skill("r/zh/notes", "生成发布说明", sections("列出提交")), "drifted"},
		"rules":        {define(model.Rule, "r/a/style", "", steps), define(model.Rule, "s/a/style", "", steps), "identical"},
		"namesake":     {original, skill("r/b/notes", "Take meeting minutes.", "Listen, then record decisions."), "none"},
		"another kind": {original, define(model.Command, "r/b/notes", notes, steps), "none"},
		"a shared heading": {
			skill("r/a/up", "Usage", "# Usage", steps, "Raise"), skill("r/a/down", "Usage", "# Usage", steps, "Lower"), "none"},
		"empty files": {skill("r/a/one", "", ""), skill("r/a/two", "", ""), "none"},
	} {
		a, got := analyze(c.a, c.b), "none"
		for _, family := range a.Families {
			got = map[bool]string{true: "identical", false: "drifted"}[family.Identical]
			if len(family.Members) != 2 || len(a.Overlaps) != 0 {
				t.Errorf("%s: got %+v and %+v", name, family, a.Overlaps)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestFamilyKeepsItsIDThroughAnEdit(t *testing.T) {
	before := analyze(skill("r/a/notes", notes, steps), skill("r/b/notes", notes, steps)).Families
	updated := analyze(skill("r/b/notes", notes, steps), skill("r/a/notes", notes, steps, "Tag it.")).Families
	if len(before) != 1 || len(updated) != 1 || before[0].ID != updated[0].ID {
		t.Errorf("got %+v, then %+v", before, updated)
	}
}
