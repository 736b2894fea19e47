// Package display words what reports, diagrams and the terminal all say.
package display

import (
	"fmt"

	"github.com/skillatlas/skillatlas/index/model"
)

// Counted puts a count before a noun whose plural takes an s.
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// Kind is the noun for a kind of item.
func Kind(kind model.Kind) string {
	switch kind {
	case model.MCP:
		return "MCP server"
	case model.Instructions:
		return "instruction file"
	case model.OutputStyle:
		return "output style"
	default:
		return string(kind)
	}
}
