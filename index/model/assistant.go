package model

import (
	"slices"
	"strings"
)

// The ids of the assistants that read a repository's files.
const (
	ClaudeCode = "claude-code"
	Codex      = "codex"
	Cursor     = "cursor"
	Copilot    = "copilot"
	Gemini     = "gemini"
	OpenCode   = "opencode"
)

// Reading is one path at which coding assistants find an item's file.
type Reading struct {
	Path string `json:"path"`
	// Root is the folder in which the assistants are started. It is "." for the repository root.
	Root       string   `json:"root"`
	Assistants []string `json:"assistants"`
	// Unconfirmed lists the assistants that may read this path, though their documentation does not say so.
	Unconfirmed []string `json:"unconfirmed,omitempty"`
}

// ReadBy reports whether an assistant reads the item.
func (it *Item) ReadBy(assistant string) bool { return slices.Contains(it.Assistants, assistant) }

// ForOthers reports whether the item is kept for other assistants alone, so
// that Claude Code's fields, tools and syntax do not apply to it.
func (it *Item) ForOthers() bool { return it.Status == Library && len(it.Readings) > 0 }

// Uses reports whether the repository holds files that are meant for this assistant.
func (r Repo) Uses(assistant string) bool {
	return slices.Contains(strings.Fields(r.InUse), assistant)
}
