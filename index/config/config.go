// Package config reads a repository's own .skillatlas.yaml. That file is untrusted, so it can only hide results and define
// abbreviations.
package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/parse"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/typo"
)

const (
	// File is the name of the configuration file at the top of a repository.
	File = ".skillatlas.yaml"
	// Version is the newest format that this program reads.
	Version = 1
)

// Config holds the settings from a repository's .skillatlas.yaml.
type Config struct {
	// Exclude holds paths to leave out, in gitignore syntax.
	Exclude []string
	// ExcludeMistake describes the first error in the file that may have caused a pattern to be missing from Exclude, or is "".
	ExcludeMistake string
	Silence        []Silence
	Dismiss        []Dismissal
	Abbreviations  map[string]string
}

// Dismissal says that the similar descriptions of two items are acceptable and need no warning. Each item is given by
// its path, with "repository:" in front for an item of another repository.
type Dismissal struct {
	A, B, Reason string
	Line         int
}

type configParser struct {
	faults         *fault.List
	excludeMistake *string
}

// Parse reads the text of a .skillatlas.yaml. An invalid entry is reported with its line number and skipped, and the
// other entries still apply.
func Parse(text string, faults *fault.List) Config {
	r := configParser{faults, new(string)}
	config := r.parseConfig(text)
	config.ExcludeMistake = *r.excludeMistake
	return config
}

func (r configParser) parseConfig(text string) Config {
	root, err := parse.Versioned(redact.Text(text, redact.Prose), Version)
	switch {
	case err != nil:
		r.reportMistakeInExcludes(err.Line, "%s", err.Sentence("none of it applies"))
		return Config{}
	case root.Is(parse.Null):
		return Config{}
	case root.Get("version") == nil:
		r.reportMistake(1, "The file needs \"version: %d\". It was read as that version.", Version)
	}
	r.checkKeys(root, "version", "exclude", "silence", "dismiss", "abbreviations")
	var config Config
	// If a top-level key appears twice, as happens after pasting an entry, the entries under both keys are read.
	for _, section := range root.Pairs() {
		for _, entry := range section.Items() {
			r.readSectionEntry(section.Key, entry, &config)
		}
	}
	return config
}

func (r configParser) readSectionEntry(section string, entry *parse.Node, config *Config) {
	text := func(key string) string { return strings.TrimSpace(entry.Get(key).Text()) }
	switch section {
	case "exclude":
		if pattern := entry.Text(); strings.TrimSpace(pattern) == "" || strings.Contains(pattern, ", ") || strings.HasPrefix(pattern, "-") {
			r.reportMistakeInExcludes(entry.Line,
				"Each entry under exclude must be one path pattern, on a line that starts with \"- \". Quote one that starts with ! or #.")
			return
		}
		if typo.OpensCurly(entry.Text()) {
			r.reportMistakeInExcludes(entry.Line, "The entry does not apply: %s.", typo.CurlyQuotes)
			return
		}
		config.Exclude = append(config.Exclude, cleanPattern(entry.Text()))
	case "silence":
		if r.checkKeys(entry, "rule", "path", "subject", "message", "reason") && r.checkValuesAreScalars(entry) &&
			r.checkRequiredKeys(entry, "rule", "reason") && r.checkNoCurlyQuotes(entry.Get("rule"), entry.Get("path")) {
			config.Silence = append(config.Silence, Silence{
				Rule: text("rule"), Path: cleanPattern(text("path")), Subject: text("subject"), Message: text("message"),
				Reason: text("reason"), Line: entry.Line,
			})
		}
	case "dismiss":
		if r.checkKeys(entry, "a", "b", "reason") && r.checkValuesAreScalars(entry) && r.checkRequiredKeys(entry, "a", "b", "reason") &&
			r.checkNoCurlyQuotes(entry.Get("a"), entry.Get("b")) {
			config.Dismiss = append(config.Dismiss, Dismissal{cleanPath(text("a")), cleanPath(text("b")), text("reason"), entry.Line})
		}
	case "abbreviations":
		r.readAbbreviations(entry, config)
	}
}

func (r configParser) readAbbreviations(entry *parse.Node, config *Config) {
	if !entry.Is(parse.Map) {
		r.reportMistake(entry.Line, "Write each abbreviation as \"short: long form\".")
	}
	for _, pair := range entry.Pairs() {
		if pair.Key == "exclude" {
			r.reportMistakeInExcludes(pair.Line, "\"exclude\" is indented, so it does not apply.")
			continue
		}
		if pair.Text() == "" {
			r.reportMistake(pair.Line, "The abbreviation %s needs its long form.", pair.Key)
			continue
		}
		if config.Abbreviations == nil {
			config.Abbreviations = map[string]string{}
		}
		config.Abbreviations[strings.ToLower(pair.Key)] = pair.Text()
	}
}

// cleanPath normalizes a path that was copied from a shell or from Windows.
func cleanPath(path string) string {
	return strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/"), "./")
}

// cleanPattern normalizes a gitignore pattern. "./docs" stays anchored at the top of the repository, whereas "docs" matches at any depth.
func cleanPattern(pattern string) string {
	pattern = strings.ReplaceAll(strings.TrimSpace(pattern), `\`, "/")
	if strings.HasPrefix(pattern, "./") {
		return pattern[1:]
	}
	return pattern
}

func (r configParser) checkKeys(node *parse.Node, known ...string) bool {
	sound := true
	for _, pair := range node.Pairs() {
		if !slices.Contains(known, pair.Key) {
			// An unknown key may mean that exclude patterns were lost: the key may be a misspelt or a wrongly indented "exclude".
			complain := r.reportMistake
			if slices.Contains(known, "exclude") || pair.Key == "exclude" {
				complain = r.reportMistakeInExcludes
			}
			complain(pair.Line, "%q is not a key here. The keys are %s.", pair.Key, strings.Join(known, ", "))
			sound = false
		}
	}
	return sound
}

// checkValuesAreScalars rejects an entry in which a field holds more than one value, as when the path is a list or the next
// entry lacks its leading dash. Such an entry would apply to other findings than its author meant.
func (r configParser) checkValuesAreScalars(entry *parse.Node) bool {
	for _, pair := range entry.Pairs() {
		switch {
		case entry.Get(pair.Key) != pair:
			r.reportMistake(entry.Get(pair.Key).Line, "%q is set twice, so the entry does not apply. Start each entry with \"- \".", pair.Key)
		case !pair.Is(parse.Scalar):
			r.reportMistake(pair.Line, "%q takes one value, so the entry does not apply.", pair.Key)
		default:
			continue
		}
		return false
	}
	return true
}

func (r configParser) checkRequiredKeys(entry *parse.Node, keys ...string) bool {
	for _, key := range keys {
		if strings.TrimSpace(entry.Get(key).Text()) == "" {
			r.reportMistake(entry.Line, "This entry needs %q, and does not apply without it.", key)
			return false
		}
	}
	return true
}

// checkNoCurlyQuotes reports a value that starts with a curly quote, which YAML does not treat as a quote, and then returns false.
func (r configParser) checkNoCurlyQuotes(values ...*parse.Node) bool {
	for _, value := range values {
		if typo.OpensCurly(value.Text()) {
			r.reportMistake(value.Line, "The entry does not apply: %s.", typo.CurlyQuotes)
			return false
		}
	}
	return true
}

func (r configParser) reportMistake(line int, format string, args ...any) {
	r.faults.Add(fault.InvalidConfig, File, line, format, args...)
}

// reportMistakeInExcludes reports an error in the file that may have caused some exclude patterns to be lost.
func (r configParser) reportMistakeInExcludes(line int, format string, args ...any) {
	r.reportMistake(line, format, args...)
	*r.excludeMistake = cmp.Or(*r.excludeMistake, fmt.Sprintf("%s:%d: %s", File, line, fmt.Sprintf(format, args...)))
}
