// Package triggers reads trigger tests: requests, each with the skill, command or agent that should or should not answer it.
package triggers

import (
	"github.com/skillatlas/skillatlas/index/model"
)

const (
	// File is the name of skillatlas's own file of tests.
	File = ".skillatlas.triggers.yaml"
	// Version is the newest format of File that this program reads.
	Version = 1
)

// Test is one request, with who should answer it.
type Test struct {
	Repo string
	// Path and Line say where the request is written.
	Path string
	Line int
	// Request has its secrets masked.
	Request string
	// Expect names the items of which one must answer, and Reject those that must not. Nobody is set if no item may answer.
	Expect, Reject []string
	Nobody         bool
	// Folder is where the session starts, from the top of the repository, or "" if the test does not say.
	Folder string

	// Context is the id of the context whose listing the request meets. ExpectIDs and RejectIDs are the items that the names stand for.
	Context              string
	ExpectIDs, RejectIDs []string
}

// Suite holds the tests of one repository.
type Suite struct {
	Tests []Test
	// Unread lists the files that look like tests and cannot be read, and the tests that cannot be run.
	Unread []model.Unread
}
