package triggers

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/resolve"
	"github.com/skillatlas/skillatlas/index/source"
)

type reader struct {
	*nameFinder
	tree   *source.Tree
	faults *fault.List
	suite  Suite
}

var (
	evalsFolder   = regexp.MustCompile(`(^|/)evals?(/[^/]+){0,2}$`)
	fixtureFolder = regexp.MustCompile(`(^|/)(fixtures?|testdata)(/|$)`)
)

// Read finds the tests in the folders of a repository, and looks up the names in them.
func Read(tree *source.Tree, folders []string, catalog *resolve.Catalog, faults *fault.List) Suite {
	r := &reader{nameFinder: newNameFinder(catalog), tree: tree, faults: faults}
	r.readFile(".", File, parseOwn)
	for _, dir := range folders {
		inEvals := strings.Contains(dir, "eval") && evalsFolder.MatchString(dir)
		if !inEvals && !r.isOfSkill(dir) && !r.isOfSkill(path.Dir(dir)) || fixtureFolder.MatchString(dir) {
			continue
		}
		for _, entry := range tree.ListEnding(dir, ".json") {
			r.readFile(dir, entry.Name, func(text string) testFile { return parseJSON(entry.Name, text) })
		}
		r.readFile(dir, "trigger_tests.yaml", parseWaza)
		r.readFile(dir, "trigger_tests.yml", parseWaza)
		if inEvals {
			r.readCase(dir)
		}
	}
	return r.suite
}

// locate returns the real path of a file in a folder, unless there is none that the audience may see.
func (r *reader) locate(dir, name string) (real string, found bool) {
	entry, found := r.tree.Lookup(dir, name)
	if real = source.Join(dir, name); !found || entry.Type.IsDir() || r.tree.Excluded(real, false) {
		return "", false
	}
	if !entry.IsLink() {
		return real, true
	}
	real, isDir, err := r.tree.Resolve(real)
	if err != nil && looksLikeTests(name) {
		r.leaveOut(source.Join(dir, name), mistake{cause: "it is a link that cannot be followed", whole: true})
	}
	return real, err == nil && !isDir && !r.tree.Excluded(real, false)
}

func (r *reader) readFile(dir, name string, parse func(text string) testFile) {
	if real, found := r.locate(dir, name); found {
		r.add(source.Join(dir, name), source.Remember(r.tree, real, name, func() testFile {
			text, err := discover.ReadText(r.tree, real, new(fault.List))
			if err == nil {
				return parse(text)
			} else if looksLikeTests(name) {
				return notTests(source.Cause(err).Error())
			}
			return testFile{}
		}))
	}
}

// add looks up the names in the tests of a file, and keeps those that can be run.
func (r *reader) add(name string, file testFile) {
	for _, m := range file.mistakes {
		r.leaveOut(name, m)
	}
	// Tests that are left out for one cause are reported once.
	var causes []mistake
	counts := map[string]int{}
	for _, test := range file.tests {
		test.Repo, test.Path = r.Repo, name
		m := r.bind(&test, file.ofOutputs)
		if test.Folder != "" && (strings.HasPrefix(test.Folder, "..") || path.IsAbs(test.Folder) || r.tree.Missing(test.Folder)) {
			m = mistake{cause: fmt.Sprintf("the repository has no folder %q", test.Folder), rule: fault.InvalidTest}
		}
		if m.cause == "" {
			r.suite.Tests = append(r.suite.Tests, test)
		} else if counts[m.cause]++; counts[m.cause] == 1 {
			m.line = test.Line
			causes = append(causes, m)
		}
	}
	for _, m := range causes {
		m.others = counts[m.cause] - 1
		r.leaveOut(name, m)
	}
}

func (r *reader) leaveOut(name string, m mistake) {
	what, reason := "This test is not run", fmt.Sprintf("line %d: %s", m.line, m.cause)
	switch {
	case m.whole && m.line == 0:
		reason = m.cause
	case m.whole:
		what = "No test of this file is run"
	case m.others > 0:
		what, reason = fmt.Sprintf("This test and %d more are not run", m.others), fmt.Sprintf("%s (%d tests)", reason, m.others+1)
	}
	r.suite.Unread = append(r.suite.Unread, model.Unread{Repo: r.Repo, Path: name, Reason: reason})
	inFixture := func(c *model.Context) bool { return r.Aside[c.Dir] != "" && source.Below(name, c.Dir) }
	if m.rule != "" && !slices.ContainsFunc(r.Contexts, inFixture) {
		r.faults.AddAbout(m.rule, m.subject, name, m.line, "%s: %s.", what, m.cause)
	}
}
