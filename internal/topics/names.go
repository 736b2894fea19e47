package topics

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/model"
)

var (
	// structural matches the name of a folder that says what sort of file it holds, or which version, and not what the files are about.
	structural = regexp.MustCompile(`(?i)^([.@].*|v\d[\d.]*|src|lib|categories|` +
		`(skill|agent|subagent|command|rule|workflow|prompt|plugin|extension|component|template|example|reference|resource|asset|package)s?)$`)
	forAssistant = regexp.MustCompile(`(?i)\b(claude|codex|cursor|copilot|gemini|opencode|windsurf|antigravity)\b`)
	// translation matches a folder of translated files. Two letters, such as "hr", count as a language only below a folder like docs.
	translation = regexp.MustCompile(`(^|/)([a-z]{2}[-_][A-Z]{2}|(docs|i18n|locales|translations)/[a-z]{2})$`)
	numbering   = regexp.MustCompile(`^\d+[-_. ]+`)
	acronyms    = strings.Fields("ai api aws cd ci cli hr llm mcp ml qa sdk seo sql ui ux")
)

// nearestTopicFolder returns the name of the nearest parent folder that groups the item with other items by subject, or "" if there is no
// such folder.
func nearestTopicFolder(it *model.Item) string {
	if !it.Kind.Callable() {
		return ""
	}
	dir := path.Dir(it.Path)
	if it.Kind == model.Skill {
		dir = path.Dir(dir)
	}
	// Stop at the plugin's root folder, because each plugin already has a topic of its own.
	for ; dir != "." && (it.Plugin == "" || dir != it.Root) && !translation.MatchString(dir); dir = path.Dir(dir) {
		if name := path.Base(dir); !structural.MatchString(name) && !forAssistant.MatchString(name) {
			return folderNameToWords(name)
		}
	}
	return ""
}

// folderNameToWords turns "02-data_ai" into "data AI".
func folderNameToWords(name string) string {
	words := strings.Fields(strings.NewReplacer("-", " ", "_", " ").Replace(numbering.ReplaceAllString(name, "")))
	for i, word := range words {
		if slices.Contains(acronyms, word) {
			words[i] = strings.ToUpper(word)
		}
	}
	return strings.Join(words, " ")
}

// normalizeTopicName ignores case and a plural ending, so that "Workflow" and "workflows" are one topic.
func normalizeTopicName(name string) string { return strings.TrimSuffix(strings.ToLower(name), "s") }
