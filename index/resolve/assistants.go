package resolve

import (
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// recordAssistants records which coding assistants read each item, and which assistants the repository uses.
func (b *catalogBuilder) recordAssistants() {
	others := b.layout.Others
	inUse, addressed := detectAssistants(others.Marks)
	assistantFiles := make(map[string][]discover.AssistantFile, len(others.Files))
	for _, seen := range others.Files {
		assistantFiles[seen.Real] = append(assistantFiles[seen.Real], seen)
	}
	usesClaude := false
	for _, item := range b.Items {
		item.Assistants = []string{}
		if item.Status.Loads() {
			item.Assistants, usesClaude = append(item.Assistants, model.ClaudeCode), usesClaude || item.Aside == ""
		}
		if others.Marks == nil {
			continue
		}
		for _, p := range item.Placements {
			if p.Plugin == "" && p.Status.Loads() {
				addAssistantReaders(item, model.Reading{Path: p.Path, Root: p.Root, Assistants: []string{model.ClaudeCode}})
			}
		}
		for _, seen := range assistantFiles[item.Path] {
			// One file can hold hooks and MCP servers beside other items, so matching by path is not enough and the kind is checked too.
			if seen.Kind == item.Kind || seen.Kind != model.Hook && item.Handler == nil && item.Server == nil {
				addAssistantReaders(item, findAssistantsThatRead(item, seen, addressed))
				b.reportRefusal(item, seen)
			}
		}
	}
	b.InUse = inUse
	if usesClaude {
		b.InUse = mergeAssistantLists(b.InUse, []string{model.ClaudeCode})
	}
}

// detectAssistants finds the coding assistants that a repository has files for. inUse ignores files in test fixtures and
// templates. addressed counts those files too, and holds every assistant if the shared skills folder exists, since that
// folder may be meant for any assistant.
func detectAssistants(marks []discover.Mark) (inUse, addressed vocab.Names) {
	for _, mark := range marks {
		addressed = mergeAssistantLists(addressed, vocab.Names{mark.Assistant})
		if mark.Name == vocab.SharedSkills {
			addressed = vocab.AssistantIDs()
		}
		if findOutermostSampleFolder(mark.Root, fixtureFolder).dir == "" && findOutermostSampleFolder(mark.Root, templateFolder).dir == "" {
			inUse = mergeAssistantLists(inUse, vocab.Names{mark.Assistant})
		}
	}
	return inUse, addressed
}

// findAssistantsThatRead lists the coding assistants that read a file at one location. An assistant counts if the repository has
// files for that assistant, and the file has the frontmatter keys that the assistant requires.
func findAssistantsThatRead(item *model.Item, seen discover.AssistantFile, addressed vocab.Names) model.Reading {
	reading := model.Reading{Path: seen.Path, Root: seen.Root}
	for _, assistant := range vocab.Assistants {
		switch {
		case !addressed.Has(assistant.ID), missingKeys(item, assistant.Needs[seen.Kind]) != nil, stopsOpenCode(item, seen):
		case seen.Readers.Has(assistant.ID):
			reading.Assistants = append(reading.Assistants, assistant.ID)
		case seen.Unconfirmed.Has(assistant.ID):
			reading.Unconfirmed = append(reading.Unconfirmed, assistant.ID)
		}
	}
	return reading
}

func missingKeys(item *model.Item, needed vocab.Names) (missing []string) {
	for _, key := range needed {
		if _, found := item.Key(key); !found {
			missing = append(missing, key)
		}
	}
	return missing
}

// stopsOpenCode reports whether an agent of OpenCode lists its tools as Claude Code does, and not as a map.
func stopsOpenCode(item *model.Item, seen discover.AssistantFile) bool {
	if key, _ := item.Key("tools"); key.Value == "" || seen.Kind != model.Agent || !seen.Readers.Has(model.OpenCode) {
		return false
	}
	tools := parse.Head(item.Source).Get("tools")
	return tools.Is(parse.List) || tools.Text() != ""
}

// reportRefusal records why a file in one assistant's own folder is not read by it, if so.
func (b *catalogBuilder) reportRefusal(item *model.Item, seen discover.AssistantFile) {
	if stopsOpenCode(item, seen) {
		b.Faults.AddAbout(fault.StopsAssistant, "tools", item.Path, item.KeyLine("tools"),
			"OpenCode takes `tools` only as a map, such as `bash: false`, and does not start with this file.")
	}
	if !item.ForOthers() || seen.Format == vocab.TOML { // Codex's config.toml may supply an agent's keys
		return
	}
	for _, assistant := range vocab.Assistants {
		if !slices.Equal(seen.Readers, vocab.Names{assistant.ID}) {
			continue
		}
		if missing := strings.Join(missingKeys(item, assistant.Needs[seen.Kind]), " and "); missing != "" {
			b.Faults.AddAbout(fault.SkippedByAssistant, assistant.ID+": "+missing, item.Path, item.Line,
				"%s requires %s, which could not be read from this %s.", assistant.Name, missing, seen.Kind)
		}
	}
}

func addAssistantReaders(item *model.Item, added model.Reading) {
	at := slices.IndexFunc(item.Readings, func(r model.Reading) bool { return r.Path == added.Path })
	if at < 0 {
		at, item.Readings = len(item.Readings), append(item.Readings, model.Reading{Path: added.Path, Root: added.Root})
	}
	reading := &item.Readings[at]
	reading.Assistants, item.Assistants = mergeAssistantLists(reading.Assistants, added.Assistants),
		mergeAssistantLists(item.Assistants, added.Assistants)
	if added.Unconfirmed != nil {
		reading.Unconfirmed = mergeAssistantLists(reading.Unconfirmed, added.Unconfirmed)
	}
}

// mergeAssistantLists joins two lists of assistants, in the order of display.
func mergeAssistantLists(some, more vocab.Names) []string {
	return slices.DeleteFunc(vocab.AssistantIDs(), func(id string) bool { return !some.Has(id) && !more.Has(id) })
}
