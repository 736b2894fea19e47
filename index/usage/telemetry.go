package usage

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/skillatlas/skillatlas/index/model"
)

// telemetryBatch is one export request of the OpenTelemetry protocol (OTLP), in its JSON encoding.
type telemetryBatch struct {
	ResourceLogs []struct {
		ScopeLogs []struct{ LogRecords []telemetryEvent }
	}
	ResourceMetrics []struct {
		ScopeMetrics []struct {
			Metrics []struct {
				Sum struct {
					DataPoints []struct{ Attributes telemetryAttributes }
				}
			}
		}
	}
}

type telemetryEvent struct {
	TimeUnixNano, ObservedTimeUnixNano json.Number
	EventName                          string
	Body                               attributeValue
	Attributes                         telemetryAttributes
}

type attributeValue struct {
	StringValue string
	IntValue    json.Number
	BoolValue   json.RawMessage
}

type telemetryAttributes []struct {
	Key   string
	Value attributeValue
}

func (a telemetryAttributes) stringValue(key string) string {
	for _, attribute := range a {
		if attribute.Key == key {
			return cmp.Or(attribute.Value.StringValue, attribute.Value.IntValue.String(), string(attribute.Value.BoolValue))
		}
	}
	return ""
}

func (e telemetryEvent) timestamp() time.Time {
	for _, stamp := range []json.Number{e.TimeUnixNano, e.ObservedTimeUnixNano} {
		if nanoseconds, _ := stamp.Int64(); nanoseconds > 0 {
			return time.Unix(0, nanoseconds)
		}
	}
	moment, _ := time.Parse(time.RFC3339, e.Attributes.stringValue("event.timestamp"))
	return moment
}

func (j *usageCollector) countTelemetryBatch(b telemetryBatch) {
	for _, resource := range b.ResourceLogs {
		for _, scope := range resource.ScopeLogs {
			for _, e := range scope.LogRecords {
				j.countTelemetryEvent(e)
			}
		}
	}
	for _, resource := range b.ResourceMetrics {
		j.metrics = true
		for _, scope := range resource.ScopeMetrics {
			for _, metric := range scope.Metrics {
				for _, point := range metric.Sum.DataPoints {
					j.trace(point.Attributes)
				}
			}
		}
	}
}

// trace takes the names on a request, or on a counter of tokens or cost. They show that something ran, but not how often.
func (j *usageCollector) trace(a telemetryAttributes) {
	j.addUses(model.Skill, a.stringValue("skill.name"), Tally{Traced: true})
	j.addUses(model.Agent, a.stringValue("agent.name"), Tally{Traced: true})
}

func (j *usageCollector) countTelemetryEvent(e telemetryEvent) {
	get := e.Attributes.stringValue
	name, ours := strings.CutPrefix(cmp.Or(e.EventName, get("event.name"), e.Body.StringValue), "claude_code.")
	into, kind, started := j.Records, model.Skill, ""
	switch name {
	case "skill_activated":
		started = get("skill.name")
	case "subagent_completed":
		kind, started = model.Agent, get("agent_type")
	case "user_prompt":
		into, started = j.duplicates, get("command_name")
	case "tool_result":
		if get("success") != "false" {
			into = j.duplicates
			kind, started = itemInvokedByToolCall(get("tool_name"), []byte(get("tool_parameters")))
		}
	case "api_request":
		j.trace(e.Attributes)
	default:
		if !ours && !strings.HasPrefix(e.Body.StringValue, "claude_code.") {
			return
		}
	}
	j.events = true
	moment := e.timestamp()
	day := j.extendPeriodTo(moment)
	// An exporter that retries sends an event again.
	if sequence := get("event.sequence"); started == "" ||
		sequence != "" && j.wasAlreadyCounted(get("session.id")+" "+sequence+" "+moment.String()) {
		return
	}
	into.addUses(kind, started, Tally{Count: 1, Last: day})
}
