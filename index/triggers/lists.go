package triggers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/parse"
)

// parseJSON reads skill-creator's list of queries, under any name, or the prompts of an evals.json.
func parseJSON(name, text string) (file testFile) {
	if !looksLikeTests(name) && !strings.Contains(text, `"should_trigger"`) {
		return file
	}
	root, err := parse.PlainJSON(text)
	if err != nil {
		return unreadable(err.Line, "it is not valid JSON ("+err.Cause+")")
	}
	skill := skillNamedBy(cmp.Or(root.Get("skill_name"), root.Get("skill")))
	recorded := false
	for _, list := range append([]*parse.Node{root}, root.Pairs()...) {
		has := func(key string) bool {
			return list.Is(parse.List) && slices.ContainsFunc(list.Items(), func(entry *parse.Node) bool { return entry.Get(key) != nil })
		}
		switch {
		case list.Key == "results" || has("trigger_rate"): // the record of a run repeats the tests
			recorded = true
		case has("should_trigger"):
			for _, entry := range list.Items() {
				file.addQuery(entry, skill)
			}
		case name == "evals.json" && has("prompt"):
			file.ofOutputs = true
			for _, entry := range list.Items() {
				file.add(entry.Get("prompt"), Test{Line: entry.Line, Expect: []string{skill}})
			}
		}
	}
	if len(file.tests)+len(file.mistakes) == 0 && !recorded && looksLikeTests(name) {
		return notTests(`it has no list with "query" and "should_trigger", and is no evals.json with prompts`)
	}
	return file
}

func (f *testFile) addQuery(entry *parse.Node, skill string) {
	test, request := Test{Line: entry.Line}, cmp.Or(entry.Get("query"), entry.Get("prompt"))
	expected := skillNamedBy(entry.Get("expected_skill"))
	switch should, valid := flag(entry.Get("should_trigger")); {
	case !valid && request == nil && entry.Get("should_trigger") == nil: // a comment between the tests
		return
	case !valid:
		f.leaveOut(entry.Line, `"should_trigger" takes true or false`)
		return
	case should:
		test.Expect = []string{cmp.Or(expected, skill)}
	default:
		if test.Reject = []string{skill}; expected != ownSkill && expected != skill {
			test.Expect = []string{expected}
		}
	}
	f.add(request, test)
}

func skillNamedBy(node *parse.Node) string {
	if all := names(node); len(all) > 0 && all[0] != "none" {
		return all[0]
	}
	return ownSkill
}

// parseWaza reads a trigger_tests.yaml.
func parseWaza(text string) (file testFile) {
	root, err := parse.YAML(text)
	if err != nil {
		return unreadable(err.Line, "it is not valid YAML ("+err.Cause+")")
	}
	skill := []string{skillNamedBy(root.Get("skill"))}
	for _, entry := range root.Get("should_trigger_prompts").Items() {
		file.add(cmp.Or(entry.Get("prompt"), entry), Test{Expect: skill})
	}
	for _, entry := range root.Get("should_not_trigger_prompts").Items() {
		file.add(cmp.Or(entry.Get("prompt"), entry), Test{Reject: skill})
	}
	if len(file.tests)+len(file.mistakes) == 0 {
		return notTests(`it has no "should_trigger_prompts" and no "should_not_trigger_prompts"`)
	}
	return file
}
