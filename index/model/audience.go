package model

import (
	"path"
	"strings"
)

// Audience says who will see an output, and so decides which files may be read. Each Audience constant may see fewer files than the
// constant before it.
type Audience int

const (
	// ForUser is for the local user, who sees every file that Claude Code loads, including *.local.* files and a git-ignored .claude folder
	// at the repository root.
	ForUser Audience = iota
	// ForTeam is for zip downloads, reviews and the language model that judges overlaps. Personal files and git-ignored files are hidden.
	ForTeam
	// ForVisitors is for visitors of a shared server. In addition to what ForTeam hides, it hides unpushed branches, and the names in usage
	// records that match no item.
	ForVisitors
	// ForPublic is for the published static site (the catalogue). Only the files that git tracks are read.
	ForPublic
)

// IsPersonalFile reports whether a file has a name that marks it as one person's own, such as settings.local.json.
func IsPersonalFile(name string) bool { return strings.Contains(path.Base(name), ".local.") }
