package topics

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
)

func TestTopicsAndTheirOrder(t *testing.T) {
	archive := `
-- .claude-plugin/marketplace.json --
{"name": "shop", "owner": {"name": "Us"}, "plugins": [
  {"name": "kit", "source": "./plugins/kit", "category": "data-science"},
  {"name": "lab", "source": "./plugins/lab", "category": "Data Sciences"},
  {"name": "far", "source": {"source": "github", "repo": "a/b"}, "category": "remote"}]}
-- plugins/kit/.claude-plugin/plugin.json --
{"name": "kit"}
-- plugins/lab/.claude-plugin/plugin.json --
{"name": "lab"}
`
	for _, file := range strings.Fields(`plugins/kit/commands/plot plugins/kit/commands/README plugins/lab/commands/train
		.claude/commands/02-release_work/tag .claude/commands/02-release_work/TEMPLATE .claude/commands/02-release_work/README
		.claude/commands/02-release_work/readme-writer .claude/commands/02-release_work/undo .claude/commands/few/one`) {
		archive += "-- " + file + ".md --\nDo the work of " + file + ".\n"
	}
	for _, dir := range strings.Fields("docs/ja-JP/commands docs/tr/commands v2/commands cursor-pack/commands .claude/commands/hr") {
		for _, name := range []string{"a", "b", "c"} {
			archive += "-- " + dir + "/" + name + ".md --\n---\ndescription: Work.\n---\nWork.\n"
		}
	}
	s, err := index.Build(t.Context(), index.Options{Sources: []string{testenv.Repo(t, archive)}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, basis := range []Basis{Category, Folder, Plugin} {
		for _, topic := range Of(s).By[basis] {
			var names []string
			for _, it := range topic.Items {
				names = append(names, it.Name[strings.LastIndex(it.Name, ":")+1:])
			}
			got = append(got, fmt.Sprint(basis, " ", topic.Name, " ", names))
		}
	}
	want := []string{
		"category data science [plot train kit lab README]",
		"folder HR [a b c]",
		"folder release work [readme-writer tag undo README TEMPLATE]",
		"plugin kit [plot README]", "plugin lab [train]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
