package parse

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
	"github.com/skillatlas/skillatlas/index/vocab"
)

// Definition is a parsed Markdown file. It is cached and shared, so a caller must copy the item before changing it, and must
// not change its slices and maps.
type Definition struct {
	// Item has the file's text and fields, but no name or status yet.
	Item model.Item
	// Head is the frontmatter, or nil.
	Head *Node
	// Lost says why frontmatter that the author wrote is not read, if so.
	Lost string
	// Rescued is the line at which the frontmatter is not strict YAML, if it could still be read by quoting its values.
	// Otherwise it is 0.
	Rescued int
	Faults  fault.List
}

// Markdown parses a definition of the given kind.
func Markdown(kind model.Kind, path, text string) *Definition {
	data := kind == model.Instructions && !IsProse(path)
	if data {
		text = MaskFile(path, text)
	}
	definition := newDefinition(kind, path, text)
	item := &definition.Item
	item.Body, item.BodyLine = item.Source, 1
	if kind != model.Instructions {
		definition.readHead()
	}
	if item.Description == "" && kind != model.Agent && !data {
		item.Description = firstLine(item.Body)
	}
	return definition
}

func newDefinition(kind model.Kind, path, text string) *Definition {
	masked := Prose(path, text)
	return &Definition{Item: model.Item{Kind: kind, Path: path, Line: 1, Source: masked.Text}, Faults: masked.Faults}
}

func (d *Definition) readHead() {
	item, faults := &d.Item, &d.Faults
	head, body, opened := splitFrontmatter(item.Source)
	lose := func(rule string, line int, format string, args ...any) {
		d.Lost = fmt.Sprintf(format, args...)
		faults.Add(rule, item.Path, line, "%s", d.Lost)
	}
	if head == "" {
		_, rest, _ := strings.Cut(item.Source, "\n")
		switch line, fence := lateFrontmatter(item.Source), fencedFrontmatter(item.Source, item.Kind == model.Skill); {
		case opened && anyKey.MatchString(firstLine(rest)): // else the marker is a horizontal rule
			lose(fault.InvalidFrontmatter, 1, "The frontmatter has no closing ---, so none of its fields is read.")
			d.maskUnparsed(len(item.Source))
		case fence > 0:
			lose(fault.FrontmatterNotFirst, fence, "The frontmatter is inside a code fence, so it is read as body text. Delete the fence.")
			d.maskUnparsed(len(item.Source))
		case line > 0:
			lose(fault.FrontmatterNotFirst, line,
				"The frontmatter opens on line %d, not at the very start of the file, so it is read as body text.", line)
			d.maskUnparsed(len(item.Source))
		case lacksOpeningMarker(item.Source):
			lose(fault.FrontmatterNotFirst, 1, "The first line is not exactly ---, so the fields are read as body text.")
			d.maskUnparsed(len(item.Source))
		}
		return
	}
	item.Body, item.BodyLine = body, strings.Count(head, "\n")+2
	node, rescued, err := parseLeniently(head)
	d.Rescued = rescued
	if err != nil {
		rule := fault.InvalidFrontmatter
		if err.PastLimit {
			rule = fault.PastLimit
		}
		lose(rule, err.Line, "The frontmatter cannot be parsed (%v), so none of its fields is read.", err)
		d.maskUnparsed(len(head))
		return
	}
	if secrets := settingsSecrets(node, head); len(secrets) > 0 {
		reportSecrets(item.Path, head, secrets, faults)
		masked := redact.Apply(head, secrets)
		item.Source = masked + item.Source[len(head):]
		item.Body = item.Source[len(item.Source)-len(body):]
		head = masked
		node, err = parseHead(head)
		if err != nil {
			lose(fault.InvalidFrontmatter, err.Line, "The frontmatter cannot be parsed once its secrets are masked.")
			return
		}
	}
	d.Head = node
	readFields(item, node, newLineTable(head), faults)
}

// maskUnparsed masks secrets in frontmatter that could not be parsed, line by line, up to the offset end.
func (d *Definition) maskUnparsed(end int) {
	item := &d.Item
	whole := item.BodyLine == 1
	item.Source = redact.Apply(item.Source, secretsInLines(item.Source[:end]))
	if whole {
		item.Body = item.Source
	} else { // a slice of the old text would keep its secrets in memory
		item.Body = item.Source[len(item.Source)-len(item.Body):]
	}
}

// settingsSecrets finds the secrets in the parts of a head that are settings
// and not prose.
func settingsSecrets(head *Node, text string) []redact.Secret {
	settings := &Node{Shape: Map}
	for _, pair := range head.Pairs() {
		if settingsKeys.Has(pair.Key) {
			settings.children = append(settings.children, pair)
		}
	}
	return append(secretsIn(settings, text, "", place{settings: true}), settingsComments(head, text)...)
}

var yamlComment = regexp.MustCompile(`(?m)(?:^|[ \t])#+[ \t]*(\S.*)`)

// settingsComments hides the comments among hooks and servers, which often hold a setting that was switched off.
func settingsComments(head *Node, text string) (secrets []redact.Secret) {
	if !strings.Contains(text, "#") {
		return nil
	}
	lines, pairs, outside := newLineTable(text), head.Pairs(), []byte(text)
	for i, pair := range pairs {
		if !settingsKeys.Has(pair.Key) || vocab.RuleKeys.Has(pair.Key) {
			continue
		}
		start, end := lines.start(pair.Line), len(text)
		if i+1 < len(pairs) {
			end = lines.start(pairs[i+1].Line)
		}
		blankScalars(pair, text, outside)
		for _, at := range yamlComment.FindAllSubmatchIndex(outside[start:max(start, end)], -1) {
			secrets = append(secrets, redact.Secret{Start: start + at[2], End: start + at[3]})
		}
	}
	return secrets
}

// blankScalars overwrites each value in a copy of the text, since a # inside one starts no comment.
func blankScalars(node *Node, text string, copied []byte) {
	if strings.Contains(node.text, "#") {
		for _, span := range node.located(text, []redact.Secret{{End: len(node.text)}}) {
			copy(copied[min(span.Start, len(copied)):], strings.Repeat("x", span.End-span.Start))
		}
	}
	for _, child := range node.children {
		blankScalars(child, text, copied)
	}
}

func firstLine(body string) string {
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if line != "" {
			return line
		}
	}
	return ""
}
