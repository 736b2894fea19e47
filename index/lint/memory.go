package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// maxMemoryFiles limits how many memory files are checked in one skill, since each file needs a search through the skill's text.
const maxMemoryFiles = 8

var (
	memoryFile = regexp.MustCompile(`(?i)[\w.-]*(?:memory|memories|learnings|lessons)[\w.-]*\.(?:md|jsonl?|ya?ml|txt)\b`)
	writing    = regexp.MustCompile(`(?i)\b(?:append|write|save|record|log|add|update|store)\b|写入|追加|记录`)
	reading    = regexp.MustCompile(`(?i)\b(?:read|load|check|consult|review|recall|search|see|cat|grep)|读取|查看|加载`)
)

func reportWriteOnlyMemoryFiles(c *pass, item *model.Item) {
	// Only skills are checked, because Claude Code automatically reads an agent's own memory and MEMORY.md.
	if item.Kind != model.Skill {
		return
	}
	for _, written := range c.bodies[item].unreadMemories() {
		if !slices.ContainsFunc(item.Files, func(f model.File) bool { return textReadsFile(f.Text, written.text) }) {
			c.report(item, written.line, "It writes to %s, and no step reads that file.", written.text)
			return
		}
	}
}

// findWriteOnlyMemoryFiles lists, by name, the memory files that a body writes and never reads.
func findWriteOnlyMemoryFiles(body string, firstLine int) (unread []bodyExcerpt) {
	written := map[string]int{}
	for _, extension := range []string{".md", ".json"} {
		for number, line := range linesContaining(body, firstLine, extension) {
			if !containsAny(strings.ToLower(line), []string{"memor", "learnings", "lessons"}) {
				continue
			}
			if at := memoryFile.FindStringIndex(line); at != nil && writing.MatchString(line[:at[0]]) {
				if name := line[at[0]:at[1]]; written[name] == 0 && len(written) < maxMemoryFiles && name != "MEMORY.md" {
					written[name] = number
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if !textReadsFile(body, name) {
			unread = append(unread, bodyExcerpt{name, written[name]})
		}
	}
	return unread
}

// textReadsFile reports whether a text reads a file. Any mention of the file counts, unless it is only an order to write it.
func textReadsFile(text, name string) bool {
	for _, line := range linesContaining(text, 1, name) {
		if reading.MatchString(line) || !writing.MatchString(line) {
			return true
		}
	}
	return false
}
