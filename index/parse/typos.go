package parse

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/typo"
)

// Misspelt reports the keys of a map that look like a typo of a known key. Other unknown keys are left alone, since they may
// be newer than this program.
func Misspelt(path string, node *Node, faults *fault.List, known ...string) {
	for _, pair := range node.Pairs() {
		meant := typo.Meant(pair.Key, known...)
		if meant != "" && (node.Get(meant) == nil || typo.Plain(meant) == typo.Plain(pair.Key)) {
			faults.AddAbout(fault.MisspeltKey, pair.Key, path, pair.Line, "`%s` is ignored. The key is spelt `%s`.", pair.Key, meant)
		}
	}
}

// proseKeys hold text for a reader, in which curly quotes are fine.
var proseKeys = []string{
	"description", "when_to_use", "argument-hint", "license", "compatibility", "metadata", "initialPrompt", "prompt", "statusMessage",
}

// findCurlyQuotedValue returns the first value below a node that starts with a curly quote, or nil. Prose fields, such
// as descriptions, are skipped.
func findCurlyQuotedValue(node *Node) *Node {
	if slices.Contains(proseKeys, node.Key) {
		return nil
	}
	if typo.OpensCurly(node.Text()) {
		return node
	}
	for _, child := range node.children {
		if found := findCurlyQuotedValue(child); found != nil {
			return found
		}
	}
	return nil
}
