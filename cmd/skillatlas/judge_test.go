package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skillatlas/skillatlas/internal/judge"
)

// These scripts have only the test's own programs on PATH, so no real client can be started.
func TestJudgeScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/judge",
		Setup: func(env *testscript.Env) error {
			own := filepath.SplitList(env.Getenv("PATH"))[0]
			env.Setenv("PATH", own)
			env.Setenv("OWN", own)
			return ownHome(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exitsWith},
	})
}

// standIn plays a judge, as $ACT says, and writes down how it was started in $WORK/seen.
func standIn() {
	input, _ := io.ReadAll(os.Stdin)
	around, _ := os.ReadDir(".")
	seen := filepath.Join(os.Getenv("WORK"), "seen")
	_, firstCall := os.Stat(seen)
	_ = os.WriteFile(seen, fmt.Appendf(nil, "%d files\n%q\n%s", len(around), os.Args[1:], input), 0o600)
	var request judge.Request
	_ = json.Unmarshal(input, &request)
	var answers []map[string]string
	for _, pair := range request.Pairs {
		answers = append(answers, map[string]string{"pair": pair.Pair, "verdict": "conflict", "reason": "The same job."})
	}
	for _, call := range request.Calls {
		answers = append(answers, map[string]string{"key": call.Key, "verdict": "call"})
	}
	for _, listing := range request.Listings {
		for _, asked := range listing.Requests {
			answers = append(answers, map[string]string{"key": asked.Key, "pick": listing.Entries[0].Name})
		}
	}
	switch act := os.Getenv("ACT"); {
	case act == "logged-out":
		fmt.Println(`{"type": "result", "is_error": true, "result": "Not logged in"}`)
		os.Exit(1)
	case act == "rate-limit" && firstCall == nil:
		fmt.Fprintln(os.Stderr, "Too many \x1b[31mrequests")
		os.Exit(1)
	case act == "hang":
		time.Sleep(time.Hour)
	case act == "flood":
		fmt.Print(strings.Repeat("y\n", 10<<20))
	case act == "skip-one":
		answers = answers[1:]
	}
	list, _ := json.Marshal(answers)
	_ = json.NewEncoder(os.Stdout).Encode(map[string]string{"type": "result", "result": "Here:\n```json\n" + string(list) + "\n```"})
}
