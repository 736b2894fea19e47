package triggers

import (
	"strings"

	"github.com/skillatlas/skillatlas/index/parse"
)

// testFile is what one file says, before its names are looked up.
type testFile struct {
	tests    []Test
	mistakes []mistake
}

// mistake says why a test, or a whole file, is left out. The cause is a clause without a full stop.
type mistake struct {
	line  int
	cause string
	whole bool
}

func unreadable(line int, cause string) testFile {
	return testFile{mistakes: []mistake{{line, mask(cause), true}}}
}

func (f *testFile) leaveOut(line int, cause string) {
	f.mistakes = append(f.mistakes, mistake{line: line, cause: cause})
}

// add completes a test with its request.
func (f *testFile) add(request *parse.Node, test Test) {
	if request != nil {
		test.Line = request.Line
	}
	if test.Request = mask(strings.TrimSpace(request.Text())); test.Request == "" {
		f.leaveOut(test.Line, "it has no request")
		return
	}
	f.tests = append(f.tests, test)
}
