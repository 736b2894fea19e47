package model

import (
	"path"
	"strings"
)

// Audience is who will see an output. It decides which files are read, and each sees less than the one before.
type Audience int

const (
	// ForUser sees everything that loads, with *.local.* files and a top .claude folder that git ignores.
	ForUser Audience = iota
	// ForTeam is for zips, reviews and a judge. It sees nothing that is personal or that git ignores.
	ForTeam
	// ForVisitors is for a shared server. It sees no unpushed branch either, nor the names in records of use that match no item.
	ForVisitors
	// ForPublic is for the catalogue. It sees only what git tracks.
	ForPublic
)

// IsPersonalFile reports whether a file is one person's by its name, as settings.local.json is.
func IsPersonalFile(name string) bool { return strings.Contains(path.Base(name), ".local.") }
