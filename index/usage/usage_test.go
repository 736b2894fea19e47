package usage

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

func loadText(t *testing.T, text string) (*Records, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "records")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(t.Context(), file)
}

func listed(r *Records) string {
	var lines []string
	for key, tally := range r.Tallies {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(key.Kind, " ", key.Name.Word, " ", tally.Count, " ", tally.Last)))
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const plain, dated = "deploy 1200; kit:notes 3", "deploy 1200 2026-03-14; kit:notes 3 2026-02-01"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("name\tcount\r\ndeploy\t1200\r\nkit:notes\t3\r\n")
	for text, want := range map[string]string{
		"deploy,1200\nkit:notes,3": plain,
		wide:                       plain,
		"\ufeffName;Count\r\n/deploy;1.200\r\n/kit:notes;3,0\r\n":                            plain,
		"sep=;\nFähigkeit;Anzahl\ndeploy;1200\n;\nkit:notes;3\n":                             plain,
		"Report,2026\n\nskill.name,users,count\ndeploy,4,\"1,200\"\nkit:notes,1,3\nTotal,,9": plain,
		"   1200 deploy\n      3 kit:notes\n":                                                plain,
		"| Skill | Uses |\n|---|--:|\n| `deploy` | 1200 |\n| **kit:notes** | 3 |":            plain,
		"deploy,1000\rkit:notes,3\rdeploy,200\r":                                             plain,
		"deploy,1200,2026-03-14\nkit:notes,3,2026-02-01T10:00:00Z":                           dated,
		"deploy,1200,3/14/26\nkit:notes,3,2/1/26":                                            dated,
		"last used;uses;skill\n14/03/2026;1200;deploy\n01/02/2026;3;kit:notes":               dated,
		"deploy,1200,1773482400000\nkit:notes,3,1769940000000":                               dated,
		"name,kind,count\nreview,agent,2\nreview,command,1":                                  "agent review 2; skill review 1",
	} {
		if records, err := loadText(t, text); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := listed(records); got != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestARefusalNamesItsCauseAndQuotesNoText(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                   "empty",
		"PK\x03\x04\x00":                        "not text",
		"private\nwords":                        "no line has a name and a count",
		"a,1,2\nb,3,4":                          "columns 2 and 3 could both be the count",
		"a,1,01/02/2026":                        "line 1, column 3: in 01/02/2026 the day may come first",
		"a;12.000":                              "decimals or thousands",
		"name,count\na,1,200":                   "line 2: it has more cells",
		"name,count\na,1\nb,private words":      "line 3, column 2: the count must be a whole number",
		"a,n/a\nb,4":                            "line 1",
		"name,count,date\n,1,2026-01-31":        "column 1 holds no name",
		"a,1\nb,-4":                             "line 2",
		"name,count,date\na,1,private words":    "not a date",
		`{"private":"words"}`:                   "no transcript",
		"{\n\"resourceLogs\": [private words]}": "broken at byte",
		`{"resourceMetrics":[{}]}`:              "tokens and cost, not uses",
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "private words") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTranscripts(t *testing.T) {
	line := func(kind, id string, day int, content string) string {
		return fmt.Sprintf(`{"type":%q,"uuid":%q,"timestamp":"2026-03-%02dT10:00:00.000Z","message":{"content":%s}}`+"\n", kind, id, day, content)
	}
	tool := func(name, input string) string {
		return `{"type":"tool_use","name":"` + name + `","input":` + input + `}`
	}
	deploy := line("assistant", "1", 2, "["+tool("Skill", `{"skill":"deploy","args":"`+strings.Repeat("private ", 1<<18)+`"}`)+"]")
	records, err := Load(t.Context(), testenv.Repo(t, "-- p/a.jsonl --\n"+
		line("user", "0", 1, `"private: what is <command-name>/pasted</command-name>?"`)+deploy+`{"type":"assistant","mess`+"\n"+
		line("user", "2", 3, `"<command-message>deploy</command-message>\n<command-name>/deploy</command-name><command-args>private</command-args>"`)+
		line("user", "3", 4, `[{"type":"tool_result","content":"<command-name>/read</command-name>"}]`)+
		line("assistant", "4", 4, "["+tool("Skill", `{"skill":"my private words"}`)+","+tool("SlashCommand", `{"command":"/ship private"}`)+"]")+
		"-- renamed/a.jsonl --\n"+deploy+"-- p/a/subagents/agent-1.jsonl --\n"+
		line("assistant", "5", 9, "["+tool("Task", `{"subagent_type":"review"}`)+","+tool("Agent", `{"subagent_type":"review"}`)+"]")))
	if err != nil {
		t.Fatal(err)
	}
	const want = "agent review 2 2026-03-09; skill  1 2026-03-04; skill deploy 2 2026-03-03; skill ship 1 2026-03-04"
	if got := listed(records); got != want || records.From != "2026-03-01" || records.To != "2026-03-09" || records.Skipped != 1 {
		t.Errorf("%s in %+v", got, records)
	}
}

func TestTelemetryCountsAUseOnce(t *testing.T) {
	event := func(name string, pairs ...string) string {
		var list []string
		for pair := range slices.Chunk(append(pairs, "event.name", name), 2) {
			list = append(list, fmt.Sprintf(`{"key":%q,"value":{"stringValue":%q}}`, pair[0], pair[1]))
		}
		return `{"resourceLogs":[` + "\n" + `{"scopeLogs":[{"logRecords":[{"timeUnixNano":"1773482400000000000","attributes":[` + strings.Join(list, ",") + "]}]}]}]}"
	}
	typed := event("skill_activated", "skill.name", "deploy", "event.sequence", "2")
	batches := []string{
		event("user_prompt", "command_name", "deploy", "prompt", "private"), typed, typed, event("skill_activated", "skill.name", "deploy"),
		event("tool_result", "tool_name", "Skill", "tool_parameters", `{"skill_name":"deploy"}`),
		event("tool_result", "tool_name", "Agent", "tool_parameters", `{"subagent_type":"review"}`),
		event("subagent_completed", "agent_type", "review"), event("user_prompt", "command_name", "ship"),
		`{"resourceMetrics":[{"scopeMetrics":[{"metrics":[{"sum":{"dataPoints":[{"asDouble":900,"attributes":[{"key":"skill.name","value":{"stringValue":"costly"}}]}]}}]}]}]}`,
	}
	list := strings.Join(batches, ",")
	lines := strings.ReplaceAll(strings.ReplaceAll(strings.Join(batches, "\r"), "\n", ""), "\r", "\n")
	for _, text := range []string{lines, `{"resourceLo` + "\n" + lines, strings.Join(batches, "\n"), "[" + list + "]"} {
		const want = "agent review 1 2026-03-14; skill costly 0; skill deploy 2 2026-03-14; skill ship 1 2026-03-14"
		if records, err := loadText(t, text); err != nil {
			t.Error(err)
		} else if got := listed(records); got != want {
			t.Errorf("%.30q gives %s", text, got)
		}
	}
}

func TestOnlyANameIsKept(t *testing.T) {
	for written, want := range map[string]string{
		"/git:tidy": "git:tidy", "apps/web:deploy": "apps/web:deploy", "翻訳": "翻訳",
		"fix the login": "", "/home/ann/notes.txt": "", "ann@example.com": "", "<b>": "", strings.Repeat("a", 200): "",
		"ghp_" + strings.Repeat("aB3dE9", 6): "",
	} {
		if got := NameOf(written).Word; got != want {
			t.Errorf("%q is kept as %q", written, got)
		}
	}
}

func TestWhatRanWithoutBeingCalled(t *testing.T) {
	event := func(name, attributes string) string {
		return `{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"eventName":"` + name + `","attributes":[` + attributes + "]}]}]}]}\n"
	}
	text := func(key, value string) string {
		return fmt.Sprintf(`{"key":%q,"value":{"stringValue":%q}}`, key, value)
	}
	failed := func(success string) string {
		return event("tool_result", text("tool_name", "Agent")+","+text("tool_parameters", `{"subagent_type":"gone"}`)+","+success)
	}
	session := func(id string) string {
		return `{"type":"agent-setting","agentSetting":"lead","sessionId":"` + id + "\"}\n"
	}
	const preloaded = `{"type":"user","message":{"content":"<command-name>style</command-name><skill-format>true</skill-format>"}}`
	for records, want := range map[string]string{
		session("1") + session("1") + session("2"): "agent lead 2",
		preloaded: "skill style 0",
		event("api_request", text("agent.name", "lead")+","+text("skill.name", "style")):           "agent lead 0; skill style 0",
		failed(text("success", "false")) + failed(`{"key":"success","value":{"boolValue":false}}`): "",
	} {
		got, err := loadText(t, records)
		testenv.Must(t, err)
		testenv.Equal(t, records, listed(got), want)
		for key, tally := range got.Tallies {
			testenv.Equal(t, key.Name.Word+" is traced", tally.Traced, tally.Count == 0)
		}
	}
}
