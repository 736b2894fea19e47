package reading

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/source"
	"github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// ownKey matches the top-level keys of a repository's .skillatlas.yaml. The keys tell a misnamed copy of that file from
// a file for --config, which may well be named skillatlas.yaml.
var ownKey = regexp.MustCompile(`(?m)^(exclude|silence|dismiss|abbreviations|verdicts|tests):`)

var excludeKey = regexp.MustCompile(`(?m)^exclude:`)

// findMisnamedFiles lists the files in a folder whose names are near misses of one of skillatlas's file names.
func findMisnamedFiles(tree *source.Tree, dir, name string) []string {
	return slices.DeleteFunc(discover.NearMisses(tree, dir, name, ".yaml", ".yml"), func(near string) bool {
		text, _ := discover.ReadText(tree, near, new(fault.List))
		return !strings.HasPrefix(path.Base(near), ".") && !ownKey.MatchString(text)
	})
}

// reportMisnamedFiles finds the files that were meant for skillatlas, under a name that it does not read.
func reportMisnamedFiles(tree *source.Tree, faults *fault.List) {
	for _, name := range []string{config.File, verdicts.File, triggers.File} {
		for _, near := range findMisnamedFiles(tree, ".", name) {
			faults.Add(fault.Misnamed, near, 1, "skillatlas does not look for a file of this name. Save it as %s.", name)
		}
	}
}
