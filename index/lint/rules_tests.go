package lint

import (
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/triggers"
)

func triggerTest(line string) string {
	return skill(describes) + file(triggers.File, triggers.Header+"  - request: What changed since the last tag?\n    "+line)
}

var testRules = []rule{{
	id: fault.InvalidTest, severity: model.Warning, title: "A trigger test cannot be read",
	explanation: "A test with a mistake is not run, and a syntax error loses every test of its file. Correct the line.",
	failing:     triggerTest("expects: notes"),
	passing:     triggerTest("expect: notes"),
}, {
	id: fault.UnknownInTest, severity: model.Warning, title: "A trigger test names nothing",
	explanation: "No skill, command or agent of that name loads where the request is made, so the test is not run. The item may have " +
		"been renamed or removed. Correct the name, or delete the test.",
	failing: triggerTest("expect: old-notes"),
	passing: triggerTest("expect: notes"),
}}
