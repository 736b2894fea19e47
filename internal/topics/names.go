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

// subjectFolder names the nearest folder that groups an item with others by subject, or is "".
func subjectFolder(it *model.Item) string {
	if !it.Kind.Callable() {
		return ""
	}
	dir := path.Dir(it.Path)
	if it.Kind == model.Skill {
		dir = path.Dir(dir)
	}
	// A plugin's own folder is a topic already.
	for ; dir != "." && (it.Plugin == "" || dir != it.Root) && !translation.MatchString(dir); dir = path.Dir(dir) {
		if name := path.Base(dir); !structural.MatchString(name) && !forAssistant.MatchString(name) {
			return asWords(name)
		}
	}
	return ""
}

// asWords turns "02-data_ai" into "data AI".
func asWords(name string) string {
	words := strings.Fields(strings.NewReplacer("-", " ", "_", " ").Replace(numbering.ReplaceAllString(name, "")))
	for i, word := range words {
		if slices.Contains(acronyms, word) {
			words[i] = strings.ToUpper(word)
		}
	}
	return strings.Join(words, " ")
}

// keyOf ignores case and a plural ending, so that "Workflow" and "workflows" are one topic.
func keyOf(name string) string { return strings.TrimSuffix(strings.ToLower(name), "s") }
