package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/vocab"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

const markedRows = "#picked .is-marked th"

// comparedAgents compares two agents that have the given frontmatter.
func comparedAgents(t *testing.T, first, second string) document {
	t.Helper()
	s := repoSite(t, "-- .claude/agents/a.md --\n---\nname: a\n"+first+"\n---\n-- .claude/agents/b.md --\n---\nname: b\n"+second+"\n---\n")
	return s.page(link.Compare(s.id("a"), s.id("b")))
}

func TestTheOrderOfAListIsNoDifference(t *testing.T) {
	lists := func(tools, names string) string {
		return "description: d\ntools: " + tools + "\ndisallowedTools: " + tools + "\nskills: " + names + "\nmcpServers: " + names
	}
	comparedAgents(t, lists("Read, Grep", "[x, y]"), lists("Grep, Read, Grep", "[y, x]")).
		lists(markedRows, "File ≠differs", "The user starts it ≠differs")
}

func TestCompareHasARowForEachFieldThatIsSet(t *testing.T) {
	for _, field := range []string{"effort: high", "permissionMode: plan", "maxTurns: 7", "isolation: worktree", "background: true"} {
		key, value, _ := strings.Cut(field, ": ")
		page := comparedAgents(t, "description: d\n"+field, "description: d")
		page.lists(markedRows, "File ≠differs", "The user starts it ≠differs", key+" ≠differs")
		page.lists("#picked tbody tr:last-child td", value, display.Either(key == "background", "false", "not set"))
	}
}

func TestDescriptionsAreComparedWhole(t *testing.T) {
	for _, length := range []int{400, 5000} {
		start := "description: " + strings.Repeat("a", length)
		page := comparedAgents(t, start+" for cats", start+" for dogs")
		page.has(markedRows, "Typical use")
		page.has("#picked td", "for dogs")
	}
}

func TestAPickThatIsGoneLeavesTheOthers(t *testing.T) {
	s := demoSite(t, Options{})
	page := s.page("/compare?id=" + s.id("time-agent") + "&id=gone&id=" + s.id("time-skill"))
	page.lists("#picked thead .item-link .clipped", "time-agent", "time-skill")
	page.has(".callout", "1 picked item is left out")
	if got := s.get("/compare?id=gone").status; got != http.StatusNotFound {
		t.Errorf("with no pick left, got %d", got)
	}
}

// differences compares two items of one kind and name, which lie in two packages, and returns the marked rows other than the file's.
func differences(t *testing.T, kind model.Kind, first, second string) string {
	t.Helper()
	file := map[model.Kind]string{
		model.Agent: "agents/a.md", model.Skill: "skills/a/SKILL.md", model.OutputStyle: "output-styles/a.md",
	}[kind]
	head := map[bool]string{true: "---\nname: a\ndescription: d\n", false: "---\ndescription: d\n"}[kind == model.Agent]
	s := repoSite(t, testenv.File("x/.claude/"+file, head+first+"\n---")+testenv.File("y/.claude/"+file, head+second+"\n---"))
	var ids []string
	for _, item := range s.snapshot.Items {
		if item.Kind == kind {
			ids = append(ids, item.ID)
		}
	}
	rows := s.page(link.Compare(ids...)).texts(markedRows)
	return strings.ReplaceAll(strings.Join(rows[1:], ", "), " ≠differs", "")
}

func hookThatRuns(command string) string {
	return "hooks: {Stop: [{hooks: [{type: command, command: " + command + "}]}]}"
}

func TestEveryFieldWithAnEffectCanDiffer(t *testing.T) {
	special := map[string]string{
		"hooks": hookThatRuns("make"), "experimental": "experimental: {cacheTtl: 1h}", "agent": "agent: Plan", "shell": "shell: powershell",
	}
	for _, kind := range []model.Kind{model.Skill, model.Agent, model.OutputStyle} {
		for _, field := range vocab.Fields(kind) {
			if strings.Contains(field.Meaning, "no effect") || field.Key == "description" || field.Key == "name" && kind != model.Skill {
				continue
			}
			set, both := field.Key+": 200000", ""
			switch {
			case special[field.Key] != "":
				set = special[field.Key]
			case field.Values != nil:
				set = field.Key + ": " + field.Values[0]
			case field.Type == "true or false":
				set = field.Key + map[bool]string{true: ": false", false: ": true"}[field.Default == "true"]
			}
			if strings.Contains(field.Meaning, "Needs context: fork") {
				both = "context: fork\n"
			}
			if differences(t, kind, both+set, both) == "" {
				t.Errorf("on the kind %s, no row shows %s", kind, set)
			}
		}
	}
	testenv.Equal(t, "two hooks", differences(t, model.Agent, hookThatRuns("make"), hookThatRuns("lint")), "hooks")
}

func TestWhatHasTheSameEffectIsNoDifference(t *testing.T) {
	for kind, pairs := range map[model.Kind][][2]string{
		model.Skill: {
			{"shell: bash", ""}, {"context: fork\nbackground: true", "context: fork"}, {"background: false", ""},
			{"context: fork\nagent: explore", "context: fork\nagent: Explore"}, {"name: a", ""},
			{hookThatRuns("make"), hookThatRuns("make")},
		},
		model.Agent: {
			{"model: Sonnet", "model: sonnet"}, {"model: Inherit", ""}, {"background: false", ""}, {"tools: Task", "tools: Agent"},
		},
	} {
		for _, pair := range pairs {
			testenv.Equal(t, pair[0], differences(t, kind, pair[0], pair[1]), "")
		}
	}
}

func TestCompareLeavesOutWhatAPluginsAgentLoses(t *testing.T) {
	s := repoSite(t, testenv.File(".claude-plugin/plugin.json", `{"name": "kit"}`)+
		testenv.File("agents/a.md", "---\nname: a\ndescription: d\npermissionMode: plan\n"+hookThatRuns("make")+"\n---"))
	rows := s.page(link.Compare(s.id("kit:a"))).texts("#picked tbody th")
	if slices.Contains(rows, "permissionMode") || slices.Contains(rows, "hooks") {
		t.Errorf("the rows are %q", rows)
	}
}
