package overlap

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestRivalsInASharedPartNeedASessionThatOffersBoth(t *testing.T) {
	one := define(model.Skill, "r/f/one", "Use when writing release notes from merged pull requests", "alpha")
	two := define(model.Skill, "r/f/two", "Use when writing release notes from merged pull requests and tags", "beta")
	active := model.Placement{Status: model.Active}
	shared := &model.Context{Members: []model.Member{{Item: one, Placement: active}, {Item: two, Placement: active}}}
	shadowing := &model.Context{Inherited: shared, Members: []model.Member{{Item: one, Placement: model.Placement{Status: model.Shadowed}}}}
	items := []*model.Item{one, two}
	if got := listed(Analyze(items, []*model.Context{shadowing}, nil)); len(got) != 0 {
		t.Errorf("no session offers both, yet got %v", got)
	}
	if got := listed(Analyze(items, []*model.Context{shadowing, {Inherited: shared}}, nil)); len(got) != 1 {
		t.Errorf("one session offers both, yet got %v", got)
	}
}
