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
	// Hooks and Servers are the frontmatter's hooks and mcpServers, or nil. Its other nodes are not kept, to save memory.
	Hooks, Servers *Node
	// Described is true if the frontmatter has a description.
	Described bool
	// Lost says why Claude Code ignores the frontmatter that the author wrote, or is "" if the frontmatter is read.
	Lost string
	// Rescued is the line at which the frontmatter is not strict YAML, if it could still be read by quoting its values.
	// Otherwise it is 0.
	Rescued int
	Faults  fault.List
}

// Markdown parses the Markdown file that defines an item of the given kind, such as a skill or an agent.
func Markdown(kind model.Kind, path, text string) *Definition {
	data := kind == model.Instructions && !IsProse(path)
	if data {
		text = MaskFile(path, text)
	}
	definition := newDefinition(kind, path, text)
	item := &definition.Item
	item.Body, item.BodyLine = item.Source, 1
	if kind != model.Instructions {
		definition.readFrontmatter()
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

func (d *Definition) readFrontmatter() {
	item, faults := &d.Item, &d.Faults
	head, body, opened := splitFrontmatter(item.Source)
	lose := func(rule string, line int, format string, args ...any) {
		d.Lost = fmt.Sprintf(format, args...)
		faults.Add(rule, item.Path, line, "%s", d.Lost)
	}
	if head == "" {
		_, rest, _ := strings.Cut(item.Source, "\n")
		switch line, fence := findMisplacedFrontmatter(item.Source), findFrontmatterInCodeFence(item.Source, item.Kind == model.Skill); {
		case opened && anyKey.MatchString(firstLine(rest)): // else the marker is a horizontal rule
			lose(fault.InvalidFrontmatter, 1, "The frontmatter has no closing ---, so none of its fields is read.")
			d.maskUnparsedFrontmatter(len(item.Source))
		case fence > 0:
			lose(fault.FrontmatterNotFirst, fence, "The frontmatter is inside a code fence, so it is read as body text. Delete the fence.")
			d.maskUnparsedFrontmatter(len(item.Source))
		case line > 0:
			lose(fault.FrontmatterNotFirst, line,
				"The frontmatter opens on line %d, not at the very start of the file, so it is read as body text.", line)
			d.maskUnparsedFrontmatter(len(item.Source))
		case lacksOpeningMarker(item.Source):
			lose(fault.FrontmatterNotFirst, 1, "The first line is not exactly ---, so the fields are read as body text.")
			d.maskUnparsedFrontmatter(len(item.Source))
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
		lose(rule, err.Line, "The frontmatter cannot be parsed (%v), so none of its fields is read.%s", err, adviceForSeveralLines(head))
		d.maskUnparsedFrontmatter(len(head))
		return
	}
	if secrets := findSecretsInFrontmatterSettings(node, head); len(secrets) > 0 {
		reportSecrets(item.Path, head, secrets, faults)
		masked := redact.Apply(head, secrets)
		item.Source = masked + item.Source[len(head):]
		item.Body = item.Source[len(item.Source)-len(body):]
		head = masked
		node, err = parseFrontmatter(head)
		if err != nil {
			lose(fault.InvalidFrontmatter, err.Line, "The frontmatter cannot be parsed once its secrets are masked.")
			return
		}
	}
	d.Hooks, d.Servers = node.Get("hooks"), node.Get("mcpServers")
	d.Described = node.Get("description").Text() != ""
	readFields(item, node, newLineTable(head), faults)
}

// maskUnparsedFrontmatter masks secrets in frontmatter that could not be parsed, line by line, up to the offset end.
func (d *Definition) maskUnparsedFrontmatter(end int) {
	item := &d.Item
	whole := item.BodyLine == 1
	item.Source = redact.Apply(item.Source, secretsInLines(item.Source[:end]))
	if whole {
		item.Body = item.Source
	} else { // a slice of the old text would keep its secrets in memory
		item.Body = item.Source[len(item.Source)-len(item.Body):]
	}
}

// findSecretsInFrontmatterSettings finds the secrets in the parts of the frontmatter that are settings and not prose.
func findSecretsInFrontmatterSettings(head *Node, text string) []redact.Secret {
	settings := &Node{Shape: Map}
	for _, pair := range head.Pairs() {
		if settingsKeys.Has(pair.Key) {
			settings.children = append(settings.children, pair)
		}
	}
	return append(findSecretsInNode(settings, text, "", maskingContext{settings: true}), findCommentsToMask(head, text)...)
}

var yamlComment = regexp.MustCompile(`(?m)(?:^|[ \t])#+[ \t]*(\S.*)`)

// findCommentsToMask returns the YAML comments among the frontmatter's hooks and MCP servers, so that they can be masked.
// Such comments often hold a disabled setting with a secret.
func findCommentsToMask(head *Node, text string) (secrets []redact.Secret) {
	if !strings.Contains(text, "#") {
		return nil
	}
	lines, pairs, outside := newLineTable(text), head.Pairs(), []byte(text)
	for i, pair := range pairs {
		if !settingsKeys.Has(pair.Key) || vocab.RuleKeys.Has(pair.Key) {
			continue
		}
		start, end := lines.offsetOfLine(pair.Line), len(text)
		if i+1 < len(pairs) {
			end = lines.offsetOfLine(pairs[i+1].Line)
		}
		blankOutScalarValues(pair, text, outside)
		for _, at := range yamlComment.FindAllSubmatchIndex(outside[start:max(start, end)], -1) {
			secrets = append(secrets, redact.Secret{Start: start + at[2], End: start + at[3]})
		}
	}
	return secrets
}

// blankOutScalarValues overwrites each YAML value in a copy of the text, so that a # inside a value is not mistaken for
// the start of a comment.
func blankOutScalarValues(node *Node, text string, copied []byte) {
	if strings.Contains(node.text, "#") {
		for _, span := range node.toFileOffsets(text, []redact.Secret{{End: len(node.text)}}) {
			copy(copied[min(span.Start, len(copied)):], strings.Repeat("x", span.End-span.Start))
		}
	}
	for _, child := range node.children {
		blankOutScalarValues(child, text, copied)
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
