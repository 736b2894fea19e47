package usage

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
)

// turn is a line of a transcript.
type turn struct {
	Type, UUID, Timestamp string
	Message               struct{ Content content }
	// AgentSetting names the agent that the whole session runs as.
	AgentSetting, SessionID string
}

type block struct {
	Type, Text, Name string
	// Input has another shape for each tool.
	Input json.RawMessage
}

// content is written as a list of blocks, or as the text of one.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]block)(c))
}

// typedCommand must open the text: further in, the tag is something that was pasted.
var typedCommand = regexp.MustCompile(`^\s*(?:<command-message>[^<]*</command-message>\s*)?<command-name>([^<]*)</command-name>`)

func (j *collector) takeTurn(t turn) {
	// A session may repeat this line, which has no date.
	if t.Type == "agent-setting" && !j.isRepeat("session "+t.SessionID+" as "+t.AgentSetting) {
		j.turns = true
		j.add(model.Agent, t.AgentSetting, Tally{Count: 1})
	}
	if t.Type != "user" && t.Type != "assistant" {
		return
	}
	j.turns = true
	moment, _ := time.Parse(time.RFC3339, t.Timestamp)
	once, counted := Tally{Count: 1, Last: j.cover(moment)}, false
	for _, b := range t.Message.Content {
		if kind, name := b.starts(t.Type); strings.Contains(b.Text, "<skill-format>") {
			// The skill's text was loaded, for an agent that preloads it or after a call that is counted by itself.
			j.add(kind, name, Tally{Traced: true})
		} else if name != "" {
			if !counted && j.isRepeat(t.UUID) {
				return
			}
			counted = true
			j.add(kind, name, once)
		}
	}
}

// starts returns the skill, command or agent that a block invokes, or an empty name.
func (b block) starts(speaker string) (model.Kind, string) {
	if speaker == "user" {
		if match := typedCommand.FindStringSubmatch(b.Text); match != nil {
			return model.Skill, match[1]
		}
	} else if b.Type == "tool_use" {
		return toolStarts(b.Name, b.Input)
	}
	return "", ""
}

// toolStarts returns the skill, command or agent that a tool call invokes. input is the call's JSON, from a transcript or from
// telemetry.
func toolStarts(tool string, input []byte) (model.Kind, string) {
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
