package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
)

var awkward = Report{
	Findings: []LocatedFinding{{
		Finding: model.Finding{Rule: "r", Severity: model.Warning, Line: 3, Key: "k1", Message: "100% [a](b)\n::error::\x1b[0m"},
		File:    "a b,c:d#.md",
	}},
	Conflicts: []LocatedFinding{{
		Finding: model.Finding{Rule: ConflictRule, Severity: model.Note, Line: 2, Key: "k2", Message: "Rivals ${A}."},
		File:    "x/y.md",
	}},
}

func TestAnAnnotationStaysOneCommand(t *testing.T) {
	var out strings.Builder
	want := "::warning file=a b%2Cc%3Ad#.md,line=3,title=r::100%25 [a](b)%0A::error::\uFFFD[0m\n" +
		"::notice file=x/y.md,line=2,title=description-conflict::Rivals ${A}.\nTotal: 0 errors, 1 warning, 1 note.\n"
	if err := GitHub(&out, awkward); err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestSARIFCitesItsRulesAndKeysAndEscapesPathsAndLinks(t *testing.T) {
	var out strings.Builder
	if err := SARIF(&out, awkward, []lint.RuleDoc{{ID: "unused"}, {ID: "r", Title: "Title", Explanation: "Why."}}, "1"); err != nil {
		t.Fatal(err)
	}
	type text struct{ Text string }
	var log struct {
		Version string
		Runs    []struct {
			Tool struct {
				Driver struct {
					Rules []struct{ ShortDescription, FullDescription text }
				}
			}
			Results []struct {
				RuleIndex           int
				Level               string
				PartialFingerprints map[string]string
				Message             text
				Locations           []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	want := "{2.1.0 [{{{[{{Title} {Why.}} {{Two descriptions claim the same job} {" + conflictDoc.Explanation + "}}]}} " +
		"[{0 warning map[primaryLocationLineHash:k1:1 skillatlasKey/v1:k1] {100% \\[a\\](b) ::error::\uFFFD\\[0m} [{{{./a%20b,c:d%23.md} {3}}}]} {1 note " +
		"map[primaryLocationLineHash:k2:1 skillatlasKey/v1:k2] {Rivals ${{A}}.} [{{{x/y.md} {2}}}]}]}]}"
	if err := json.Unmarshal([]byte(out.String()), &log); err != nil || fmt.Sprint(log) != want {
		t.Errorf("got %v, %v", log, err)
	}
}

func TestTheTotalIsAnAnnotationOnceGitHubHidesSome(t *testing.T) {
	for count, want := range map[int]string{10: "::warning ", 11: "::notice title=skillatlas::Total: 0 errors, 11 warnings, 0 notes."} {
		var out strings.Builder
		if err := GitHub(&out, Report{Findings: slices.Repeat(awkward.Findings, count)}); err != nil || !strings.HasPrefix(out.String(), want) {
			t.Errorf("%d warnings: got %q, %v", count, out.String(), err)
		}
	}
}
