package resolve_test

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
)

func TestNamesOf(t *testing.T) {
	for _, c := range []struct {
		kind      model.Kind
		placement model.Placement
		want      []string
	}{
		{model.Skill, model.Placement{Name: "notes", Aliases: []string{"log"}}, []string{"notes", "log"}},
		{model.Agent, model.Placement{Name: "kit:Test Suite", Plugin: "kit"}, []string{"kit:Test Suite", "Test Suite", "Test_Suite"}},
		{model.MCP, model.Placement{Name: "plugin:kit:vault", Plugin: "kit"}, []string{"plugin:kit:vault", "vault", "plugin_kit_vault"}},
	} {
		var got []string
		for name := range resolve.NamesOf(c.kind, &c.placement) {
			got = append(got, name)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("names of %s: got %q, want %q", c.placement.Name, got, c.want)
		}
	}
}
