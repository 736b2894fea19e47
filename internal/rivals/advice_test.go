package rivals

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestAdviceTellsNamesakesApart(t *testing.T) {
	skill := &model.Item{Kind: model.Skill, Name: "kit:notes", Repo: "one", Path: "a/SKILL.md"}
	command := &model.Item{Kind: model.Command, Name: "kit:notes"}
	other := &model.Item{Kind: model.Skill, Name: "kit:notes", Repo: "two", Path: "a/SKILL.md"}
	testenv.Equal(t, "by kind", bothNames(skill, command), "the skill and the command named `kit:notes`")
	testenv.Equal(t, "by file", bothNames(skill, other), "`one/a/SKILL.md` and `two/a/SKILL.md`")
}
