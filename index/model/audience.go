package model

import (
	"path"
	"strings"
)

// Audience is who will see an output. It decides which files are read.
// Each audience below sees less than the one before it.
type Audience int

const (
	// ForUser sees everything that loads, with *.local.* files and a top .claude folder that git ignores.
	ForUser Audience = iota
	// ForTeam is for zips, reviews and the model that judges overlaps. It sees nothing that is personal or that git ignores.
	ForTeam
	// ForVisitors is for a shared server. It also hides unpushed branches, and names in usage records that match no item.
	ForVisitors
	// ForPublic is for the catalogue. It sees only what git tracks.
	ForPublic
)

// IsPersonalFile reports whether a file has a name that marks it as one person's own, such as settings.local.json.
func IsPersonalFile(name string) bool { return strings.Contains(path.Base(name), ".local.") }
