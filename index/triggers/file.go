package triggers

import (
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parse"
)

// ownSkill stands, among the names of a test, for the skill that the file belongs to.
const ownSkill = ""

// testFile is what one file says, before its names are looked up.
type testFile struct {
	tests    []Test
	mistakes []mistake
	// ofOutputs is set if the file tests what a skill does, and so does not claim that Claude chooses the skill by itself.
	ofOutputs bool
}

// mistake says why a test, or a whole file, is left out.
type mistake struct {
	line int
	// cause is a clause without a full stop.
	cause string
	whole bool
	// others counts the further tests of the file that are left out for this cause.
	others int
	// rule and subject are those of the finding. There is none if the file may well be right.
	rule, subject string
}

var testFileName = regexp.MustCompile(`(?i)(^|[^a-z])(evals?|trigger[-_]?(tests?|evals?|queries))\.\w+$|^eval[-_](queries|set)\.`)

func looksLikeTests(name string) bool { return name == File || testFileName.MatchString(name) }

// unreadable returns a file that is certainly broken.
func unreadable(line int, cause string) testFile {
	return testFile{mistakes: []mistake{{line: max(line, 1), cause: mask(cause), whole: true, rule: fault.InvalidTest}}}
}

// notTests returns a file that looks like tests, but from which none can be taken.
func notTests(cause string) testFile {
	return testFile{mistakes: []mistake{{cause: cause, whole: true}}}
}

func (f *testFile) leaveOut(line int, cause string) {
	f.mistakes = append(f.mistakes, mistake{line: line, cause: cause, rule: fault.InvalidTest})
}

// add completes a test with its request.
func (f *testFile) add(request *parse.Node, test Test) {
	if request != nil {
		test.Line = request.Line
	}
	f.addText(request.Text(), test)
}

func (f *testFile) addText(request string, test Test) {
	if test.Request = mask(strings.TrimSpace(request)); test.Request == "" {
		f.leaveOut(test.Line, "it has no request")
		return
	}
	f.tests = append(f.tests, test)
}
