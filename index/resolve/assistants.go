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

// recordAssistants says which assistants read each item, and which of them the repository uses.
func (b *builder) recordAssistants() {
	others := b.layout.Others
	inUse, addressed := assistantsOf(others.Marks)
	assistantFiles := make(map[string][]discover.AssistantFile, len(others.Files))
	for _, seen := range others.Files {
		assistantFiles[seen.Real] = append(assistantFiles[seen.Real], seen)
	}
	usesClaude := false
	for _, item := range b.Items {
		item.Assistants = []string{}
		if claudeReads(item.Status) {
			item.Assistants, usesClaude = append(item.Assistants, model.ClaudeCode), usesClaude || item.Aside == ""
		}
		if others.Marks == nil {
			continue
		}
		for _, p := range item.Placements {
			if p.Plugin == "" && claudeReads(p.Status) {
				addReading(item, model.Reading{Path: p.Path, Root: p.Root, Assistants: []string{model.ClaudeCode}})
			}
		}
		for _, seen := range assistantFiles[item.Path] {
			// Hooks and servers share their file with other items.
			if seen.Kind == item.Kind || seen.Kind != model.Hook && item.Handler == nil && item.Server == nil {
				addReading(item, readingOf(item, seen, addressed))
				b.reportRefusal(item, seen)
			}
		}
	}
	b.InUse = inUse
	if usesClaude {
		b.InUse = inOrder(b.InUse, []string{model.ClaudeCode})
	}
}

// assistantsOf returns in inUse the assistants that have files of their own outside fixtures and templates. addressed also
// counts fixtures and templates, and holds every assistant if the shared skills folder exists, since that folder may be
// meant for any of them.
func assistantsOf(marks []discover.Mark) (inUse, addressed vocab.Names) {
	for _, mark := range marks {
		addressed = inOrder(addressed, vocab.Names{mark.Assistant})
		if mark.Name == vocab.SharedSkills {
			addressed = vocab.AssistantIDs()
		}
		if sampleFolderAbove(mark.Root, fixtureFolder).dir == "" && sampleFolderAbove(mark.Root, templateFolder).dir == "" {
			inUse = inOrder(inUse, vocab.Names{mark.Assistant})
		}
	}
	return inUse, addressed
}

func claudeReads(status model.Status) bool { return status.Usable() && status != model.Library }

// readingOf lists the assistants that read a file in one place: those that the repository has files for, and whose required
// frontmatter keys the file has.
func readingOf(item *model.Item, seen discover.AssistantFile, addressed vocab.Names) model.Reading {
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
func (b *builder) reportRefusal(item *model.Item, seen discover.AssistantFile) {
	if stopsOpenCode(item, seen) {
		b.Faults.AddAbout(fault.StopsAssistant, "tools", item.Path, item.KeyLine("tools"),
			"OpenCode takes tools only as a map, such as bash: false, and does not start with this file.")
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

func addReading(item *model.Item, added model.Reading) {
	at := slices.IndexFunc(item.Readings, func(r model.Reading) bool { return r.Path == added.Path })
	if at < 0 {
		at, item.Readings = len(item.Readings), append(item.Readings, model.Reading{Path: added.Path, Root: added.Root})
	}
	reading := &item.Readings[at]
	reading.Assistants, item.Assistants = inOrder(reading.Assistants, added.Assistants), inOrder(item.Assistants, added.Assistants)
	if added.Unconfirmed != nil {
		reading.Unconfirmed = inOrder(reading.Unconfirmed, added.Unconfirmed)
	}
}

// inOrder joins two lists of assistants, in the order of display.
func inOrder(some, more vocab.Names) []string {
	return slices.DeleteFunc(vocab.AssistantIDs(), func(id string) bool { return !some.Has(id) && !more.Has(id) })
}
