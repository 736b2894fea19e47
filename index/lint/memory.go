package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

// maxMemoryFiles bounds the searches through one skill.
const maxMemoryFiles = 8

var (
	memoryFile = regexp.MustCompile(`(?i)[\w.-]*(?:memory|memories|learnings|lessons)[\w.-]*\.(?:md|jsonl?|ya?ml|txt)\b`)
	writing    = regexp.MustCompile(`(?i)\b(?:append|write|save|record|log|add|update|store)\b|写入|追加|记录`)
	reading    = regexp.MustCompile(`(?i)\b(?:read|load|check|consult|review|recall|search|see|cat|grep)|读取|查看|加载`)
)

func writeOnlyMemory(c *pass, item *model.Item) {
	// An agent's own memory and Claude Code's MEMORY.md are read without being asked for.
	if item.Kind != model.Skill {
		return
	}
	for _, written := range c.bodies[item].unreadMemories() {
		if !slices.ContainsFunc(item.Files, func(f model.File) bool { return isRead(f.Text, written.text) }) {
			c.report(item, written.line, "It writes to %s, and no step reads that file.", written.text)
			return
		}
	}
}

// unreadMemories lists, by name, the memory files that a body writes and never reads.
func unreadMemories(body string, firstLine int) (unread []excerpt) {
	written := map[string]int{}
	for _, extension := range []string{".md", ".json"} {
		for number, line := range linesWith(body, firstLine, extension) {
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
		if !isRead(body, name) {
			unread = append(unread, excerpt{name, written[name]})
		}
	}
	return unread
}

// isRead reports whether a text reads a file. Any mention of the file counts, unless it is only an order to write it.
func isRead(text, name string) bool {
	for _, line := range linesWith(text, 1, name) {
		if reading.MatchString(line) || !writing.MatchString(line) {
			return true
		}
	}
	return false
}
