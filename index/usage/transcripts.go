package usage

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
)

// transcriptLine is a line of a transcript.
type transcriptLine struct {
	Type, UUID, Timestamp string
	Message               struct{ Content messageContent }
	// AgentSetting names the agent that the whole session runs as.
	AgentSetting, SessionID string
}

type messageBlock struct {
	Type, Text, Name string
	// Input holds the arguments of a tool call. It stays raw JSON, since each tool has different arguments.
	Input json.RawMessage
}

// messageContent is the content of a transcript message. In JSON it is either a list of blocks or a plain string, which
// stands for one text block.
type messageContent []messageBlock

func (c *messageContent) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = messageContent{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]messageBlock)(c))
}

// typedCommand matches the tag that records a typed slash command. The tag must be at the start of the message, since a
// tag further in was only pasted.
var typedCommand = regexp.MustCompile(`^\s*(?:<command-message>[^<]*</command-message>\s*)?<command-name>([^<]*)</command-name>`)

func (j *usageCollector) countTranscriptLine(t transcriptLine) {
	// A session may repeat this line, which has no date.
	if t.Type == "agent-setting" && !j.wasAlreadyCounted("session "+t.SessionID+" as "+t.AgentSetting) {
		j.turns = true
		j.addUses(model.Agent, t.AgentSetting, Tally{Count: 1})
	}
	if t.Type != "user" && t.Type != "assistant" {
		return
	}
	j.turns = true
	moment, _ := time.Parse(time.RFC3339, t.Timestamp)
	once, counted := Tally{Count: 1, Last: j.extendPeriodTo(moment)}, false
	for _, b := range t.Message.Content {
		if kind, name := b.invokedItem(t.Type); strings.Contains(b.Text, "<skill-format>") {
			// The skill's text was loaded, for an agent that preloads it or after a call that is counted by itself.
			j.addUses(kind, name, Tally{Traced: true})
		} else if name != "" {
			if !counted && j.wasAlreadyCounted(t.UUID) {
				return
			}
			counted = true
			j.addUses(kind, name, once)
		}
	}
}

// invokedItem returns the skill, command or agent that a block invokes, or an empty name.
func (b messageBlock) invokedItem(speaker string) (model.Kind, string) {
	if speaker == "user" {
		if match := typedCommand.FindStringSubmatch(b.Text); match != nil {
			return model.Skill, match[1]
		}
	} else if b.Type == "tool_use" {
		return itemInvokedByToolCall(b.Name, b.Input)
	}
	return "", ""
}

// itemInvokedByToolCall returns the skill, command or agent that a tool call invokes. input is the call's JSON, from a transcript or from
// telemetry.
func itemInvokedByToolCall(tool string, input []byte) (model.Kind, string) {
	var given struct {
		Skill, Command string
		SkillName      string `json:"skill_name"`
		Agent          string `json:"subagent_type"`
	}
	switch tool {
	case "Agent", "Task":
		if json.Unmarshal(input, &given) == nil {
			return model.Agent, given.Agent
		}
	case "Skill", "SlashCommand":
		if json.Unmarshal(input, &given) == nil {
			withoutArguments, _, _ := strings.Cut(strings.Join(strings.Fields(given.Command), " "), " ")
			return model.Skill, cmp.Or(given.Skill, given.SkillName, withoutArguments)
		}
	}
	return "", ""
}
