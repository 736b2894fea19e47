// Package config reads a repository's own .skillatlas.yaml. The file comes
// from the scanned repository, so it can only hide things and add words.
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
	// File is the name of the file, at the top of a repository.
	File = ".skillatlas.yaml"
	// Version is the newest format that this program reads.
	Version = 1
)

// Config is what a repository says about itself.
type Config struct {
	// Exclude holds paths to leave out, in gitignore syntax.
	Exclude []string
	// ExcludeMistake is the first mistake because of which a pattern may be missing from Exclude, or "".
	ExcludeMistake string
	Silence        []Silence
	Dismiss        []Dismissal
	Abbreviations  map[string]string
}

// Dismissal accepts the overlap of two items. Each side is a path, with
// "repository:" in front for an item of another repository.
type Dismissal struct {
	A, B, Reason string
	Line         int
}

type reader struct {
	faults         *fault.List
	excludeMistake *string
}

// Parse reads the file's text. A mistake is reported with its line, and costs
// only the entry that holds it.
func Parse(text string, faults *fault.List) Config {
	r := reader{faults, new(string)}
	config := r.parse(text)
	config.ExcludeMistake = *r.excludeMistake
	return config
}

func (r reader) parse(text string) Config {
	root, err := parse.Versioned(redact.Text(text, redact.Prose), Version)
	switch {
	case err != nil:
		r.losesExcludes(err.Line, "%s", err.Sentence("none of it applies"))
		return Config{}
	case root.Is(parse.Null):
		return Config{}
	case root.Get("version") == nil:
		r.complain(1, "The file needs \"version: %d\". It was read as that version.", Version)
	}
	r.checkKeys(root, "version", "exclude", "silence", "dismiss", "abbreviations")
	var config Config
	// A key that is written twice, as after pasting an entry, counts both times.
	for _, section := range root.Pairs() {
		for _, entry := range section.Items() {
			r.read(section.Key, entry, &config)
		}
	}
	return config
}

func (r reader) read(section string, entry *parse.Node, config *Config) {
	text := func(key string) string { return strings.TrimSpace(entry.Get(key).Text()) }
	switch section {
	case "exclude":
		if pattern := entry.Text(); strings.TrimSpace(pattern) == "" || strings.Contains(pattern, ", ") || strings.HasPrefix(pattern, "-") {
			r.losesExcludes(entry.Line,
				"Each entry under exclude must be one path pattern, on a line that starts with \"- \". Quote one that starts with ! or #.")
			return
		}
		if typo.OpensCurly(entry.Text()) {
			r.losesExcludes(entry.Line, "The entry does not apply: %s.", typo.CurlyQuotes)
			return
		}
		config.Exclude = append(config.Exclude, cleanPattern(entry.Text()))
	case "silence":
		if r.checkKeys(entry, "rule", "path", "subject", "message", "reason") && r.singleValues(entry) &&
			r.require(entry, "rule", "reason") && r.noCurlyQuotes(entry.Get("rule"), entry.Get("path")) {
			config.Silence = append(config.Silence, Silence{
				Rule: text("rule"), Path: cleanPattern(text("path")), Subject: text("subject"), Message: text("message"),
				Reason: text("reason"), Line: entry.Line,
			})
		}
	case "dismiss":
		if r.checkKeys(entry, "a", "b", "reason") && r.singleValues(entry) && r.require(entry, "a", "b", "reason") &&
			r.noCurlyQuotes(entry.Get("a"), entry.Get("b")) {
			config.Dismiss = append(config.Dismiss, Dismissal{cleanPath(text("a")), cleanPath(text("b")), text("reason"), entry.Line})
		}
	case "abbreviations":
		r.readAbbreviations(entry, config)
	}
}

func (r reader) readAbbreviations(entry *parse.Node, config *Config) {
	if !entry.Is(parse.Map) {
		r.complain(entry.Line, "Write each abbreviation as \"short: long form\".")
	}
	for _, pair := range entry.Pairs() {
		if pair.Key == "exclude" {
			r.losesExcludes(pair.Line, "\"exclude\" is indented, so it does not apply.")
			continue
		}
		if pair.Text() == "" {
			r.complain(pair.Line, "The abbreviation %s needs its long form.", pair.Key)
			continue
		}
		if config.Abbreviations == nil {
			config.Abbreviations = map[string]string{}
		}
		config.Abbreviations[strings.ToLower(pair.Key)] = pair.Text()
	}
}

// cleanPath accepts a path as a shell or Windows would give it.
func cleanPath(path string) string {
	return strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/"), "./")
}

// cleanPattern keeps "./docs" at the top, where "docs" would match at any depth.
func cleanPattern(pattern string) string {
	pattern = strings.ReplaceAll(strings.TrimSpace(pattern), `\`, "/")
	if strings.HasPrefix(pattern, "./") {
		return pattern[1:]
	}
	return pattern
}

func (r reader) checkKeys(node *parse.Node, known ...string) bool {
	sound := true
	for _, pair := range node.Pairs() {
		if !slices.Contains(known, pair.Key) {
			// A key at the top may be a misspelt "exclude", and one further down may be wrongly indented.
			complain := r.complain
			if slices.Contains(known, "exclude") || pair.Key == "exclude" {
				complain = r.losesExcludes
			}
			complain(pair.Line, "%q is not a key here. The keys are %s.", pair.Key, strings.Join(known, ", "))
			sound = false
		}
	}
	return sound
}

// singleValues refuses an entry that would otherwise cover more or less than
// it says, as when its path is a list or its neighbour has lost its dash.
func (r reader) singleValues(entry *parse.Node) bool {
	for _, pair := range entry.Pairs() {
		switch {
		case entry.Get(pair.Key) != pair:
			r.complain(entry.Get(pair.Key).Line, "%q is set twice, so the entry does not apply. Start each entry with \"- \".", pair.Key)
		case !pair.Is(parse.Scalar):
			r.complain(pair.Line, "%q takes one value, so the entry does not apply.", pair.Key)
		default:
			continue
		}
		return false
	}
	return true
}

func (r reader) require(entry *parse.Node, keys ...string) bool {
	for _, key := range keys {
		if strings.TrimSpace(entry.Get(key).Text()) == "" {
			r.complain(entry.Line, "This entry needs %q, and does not apply without it.", key)
			return false
		}
	}
	return true
}

// noCurlyQuotes reports a value that starts with a curly quote, which YAML does not treat as a quote, and then returns false.
func (r reader) noCurlyQuotes(values ...*parse.Node) bool {
	for _, value := range values {
		if typo.OpensCurly(value.Text()) {
			r.complain(value.Line, "The entry does not apply: %s.", typo.CurlyQuotes)
			return false
		}
	}
	return true
}

func (r reader) complain(line int, format string, args ...any) {
	r.faults.Add(fault.InvalidConfig, File, line, format, args...)
}

// losesExcludes reports a mistake after which the list of excludes may be shorter than was meant.
func (r reader) losesExcludes(line int, format string, args ...any) {
	r.complain(line, format, args...)
	*r.excludeMistake = cmp.Or(*r.excludeMistake, fmt.Sprintf("%s:%d: %s", File, line, fmt.Sprintf(format, args...)))
}
