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

// Reading is one path at which assistants look for a file.
type Reading struct {
	Path string `json:"path"`
	// Root is the folder in which they start; "." at the top.
	Root       string   `json:"root"`
	Assistants []string `json:"assistants"`
	// Unconfirmed are those of which it is not known whether they read this path.
	Unconfirmed []string `json:"unconfirmed,omitempty"`
}

// ReadBy reports whether an assistant reads the item.
func (it *Item) ReadBy(assistant string) bool { return slices.Contains(it.Assistants, assistant) }

// ForOthers reports whether the item is kept for other assistants alone, so
// that Claude Code's fields, tools and syntax do not apply to it.
func (it *Item) ForOthers() bool { return it.Status == Library && len(it.Readings) > 0 }

// Uses reports whether the repository holds files of an assistant's own.
func (r Repo) Uses(assistant string) bool {
	return slices.Contains(strings.Fields(r.InUse), assistant)
}
