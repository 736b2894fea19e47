package triggers

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// readCase reads a case of "claude plugin eval", if the folder is one. It is a trigger test if a grader asks about the Skill tool.
func (r *reader) readCase(dir string) {
	var name, request string
	var test Test
	var graders []*parse.Node
	if text, found := r.readCaseFile(dir, "case.yaml"); found {
		name = source.Join(dir, "case.yaml")
		root, err := parse.YAML(text)
		if err != nil {
			r.add(name, unreadable(err.Line, "it is not valid YAML ("+err.Cause+")"))
			return
		}
		prompt := cmp.Or(root.Get("execution").Get("prompt"), root)
		request, test.Line, graders = prompt.Text(), prompt.Line, root.Get("graders").Items()
	}
	if text, found := r.readCaseFile(dir, "prompt.md"); found && request == "" {
		name, request = source.Join(dir, "prompt.md"), strings.TrimLeft(parse.Body(text), " \t\n")
		test.Line = 1 + strings.Count(text[:len(text)-len(request)], "\n")
	}
	if name == "" {
		return
	}
	if entry, found := r.tree.Lookup(dir, "graders"); found && entry.Type.IsDir() {
		for _, entry := range r.tree.ListEnding(dir+"/graders", ".md") {
			text, _ := r.readCaseFile(dir+"/graders", entry.Name)
			graders = append(graders, parse.Head(text))
		}
	}
	for _, grader := range graders {
		if m := r.applyGrader(grader, name, &test); m.cause != "" {
			m.line = test.Line
			r.leaveOut(name, m)
			return
		}
	}
	file := notTests("no grader of the case asks whether a skill is used")
	if len(test.Expect)+len(test.Reject) > 0 {
		file = testFile{}
		file.addText(request, test)
	}
	r.add(name, file)
}

func (r *reader) readCaseFile(dir, name string) (text string, ok bool) {
	real, found := r.locate(dir, name)
	if !found {
		return "", false
	}
	text, err := discover.ReadText(r.tree, real, new(fault.List))
	if err != nil {
		r.add(source.Join(dir, name), notTests(source.Cause(err).Error()))
	}
	return text, err == nil
}

// applyGrader adds to a test the skills that a grader demands or forbids. Without a pattern, those are all that the case belongs to.
func (r *reader) applyGrader(grader *parse.Node, file string, test *Test) mistake {
	forbids := grader.Get("max").Text() == "0"
	if grader.Get("type").Text() != "tool_used" || grader.Get("tool").Text() != "Skill" || !forbids && grader.Get("min").Text() == "0" {
		return mistake{}
	}
	written := grader.Get("input_match").Text()
	pattern, err := regexp.Compile(written)
	if err != nil {
		return mistake{cause: "skillatlas cannot read the pattern of its input_match"}
	}
	all := r.skillsAround(file)
	matching := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		return !pattern.MatchString(`{"skill":"`+name+`"}`) && !pattern.MatchString(`{"skill":"`+vocab.BareName(name)+`"}`)
	})
	switch written = mask(written); {
	case len(all) == 0:
		return mistake{cause: "it lies in no plugin or skill"}
	case len(matching) == 0 && forbids:
	case len(matching) == 0:
		// The pattern may be about the arguments of the call, so this is no finding.
		return mistake{cause: fmt.Sprintf("its input_match %q matches the name of no skill", written)}
	case forbids:
		test.Reject = append(test.Reject, matching...)
	default:
		test.Expect = append(test.Expect, matching...)
	}
	return mistake{}
}
