package parse

import (
	"regexp"

	"github.com/skillatlas/skillatlas/index/model"
)

var (
	workflowMeta  = regexp.MustCompile(`\bmeta\s*=\s*\{`)
	workflowField = regexp.MustCompile("\\b(name|description)[\"']?\\s*:\\s*(?:\"((?:[^\"\\\\]|\\\\.)*)\"|'((?:[^'\\\\]|\\\\.)*)'|" +
		"`([^`]*)`)")
)

// Workflow reads the name and description from a workflow script's meta
// object, without running it.
func Workflow(path, text string) *Definition {
	definition := newDefinition(model.Workflow, path, text)
	item := &definition.Item
	if at := workflowMeta.FindStringIndex(item.Source); at != nil {
		for _, match := range workflowField.FindAllStringSubmatch(item.Source[at[1]:], 2) {
			target := &item.Description
			if match[1] == "name" {
				target = &item.Fields.Name
			}
			if *target == "" {
				*target = match[2] + match[3] + match[4]
			}
		}
	}
	return definition
}
