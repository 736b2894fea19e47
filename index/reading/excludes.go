package reading

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skillatlas/skillatlas/index/config"
	"github.com/skillatlas/skillatlas/index/discover"
	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/git"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/source"
)

var errAllExcluded = errors.New("the " + config.File + " of the checkout around it excludes the whole folder")

// Exclusions holds the patterns of the files to skip, from the repository's own .skillatlas.yaml and from those in the
// enclosing git checkout.
type Exclusions struct {
	Lists []source.Excludes
	// Mistake describes an error in .skillatlas.yaml that may have made Lists incomplete. Kept is true if the last valid
	// exclude patterns were added to make up for that error.
	Mistake string
	Kept    bool
}

// readConfig reads the .skillatlas.yaml in a folder. A misnamed file that holds exclude patterns is reported as a
// mistake, since those patterns do not apply.
func readConfig(tree *source.Tree, dir string, faults *fault.List) (c config.Config) {
	if _, found := tree.Lookup(dir, config.File); found {
		text, err := discover.ReadText(tree, source.Join(dir, config.File), faults)
		c = config.Parse(text, faults)
		if err != nil {
			c.ExcludeMistake = fmt.Sprintf("%s cannot be read: %v.", config.File, err)
		}
	}
	for _, near := range findMisnamedFiles(tree, dir, config.File) {
		if text, _ := discover.ReadText(tree, near, new(fault.List)); excludeKey.MatchString(text) {
			c.ExcludeMistake = cmp.Or(c.ExcludeMistake, fmt.Sprintf("%s is not read under that name. Save it as %s.", near, config.File))
		}
	}
	return c
}

// collectExclusions combines a folder's own exclude patterns with those of each parent folder, up to the top of the git
// checkout. It also returns the configuration files that it looked for.
func (o Origin) collectExclusions(dir string, own config.Config) (e Exclusions, files []string, err error) {
	e = Exclusions{Lists: []source.Excludes{{Patterns: own.Exclude}}, Mistake: own.ExcludeMistake}
	if o.IsRemote() || o.ConfigDir != "" {
		return e, nil, nil
	}
	for top, prefix := cmp.Or(git.Top(dir), dir), ""; dir != top; {
		dir, prefix = filepath.Dir(dir), filepath.Base(dir)+"/"+prefix
		files = append(files, filepath.Join(dir, config.File))
		tree, err := source.Open(dir)
		if err != nil {
			e.Mistake = cmp.Or(e.Mistake, fmt.Sprintf("A folder above it cannot be read: %v.", source.Cause(err)))
			continue
		}
		above := readConfig(tree, ".", new(fault.List))
		tree.Close()
		if above.ExcludeMistake != "" {
			e.Mistake = cmp.Or(e.Mistake, "In a folder above it, "+above.ExcludeMistake)
		}
		// A user who explicitly names an excluded folder wants to see it, so a parent folder's patterns that exclude the whole
		// folder are ignored.
		if list := (source.Excludes{Prefix: prefix, Patterns: above.Exclude}); !list.CoversAll() {
			e.Lists = append(e.Lists, list)
		} else if o.Audience != model.ForUser {
			return e, nil, errAllExcluded
		}
	}
	return e, files, nil
}

// withSubmoduleExcludes adds the exclude patterns from the .skillatlas.yaml of each git submodule. Those patterns apply only
// to the submodule's files.
func (e Exclusions) withSubmoduleExcludes(tree *source.Tree) Exclusions {
	for _, module := range tree.Submodules(".") {
		own := readConfig(tree, module, new(fault.List))
		if len(own.Exclude) > 0 {
			e.Lists = append(e.Lists, source.Excludes{Within: module, Patterns: own.Exclude})
		}
		if own.ExcludeMistake != "" {
			e.Mistake = cmp.Or(e.Mistake, "In the submodule "+module+", "+own.ExcludeMistake)
		}
	}
	return e
}

// withLastValidIfBroken adds the last valid exclude patterns if the current .skillatlas.yaml has a mistake. good may be nil.
func (e Exclusions) withLastValidIfBroken(good *Exclusions) Exclusions {
	if e.Mistake != "" && good != nil {
		e.Lists, e.Kept = slices.Concat(e.Lists, good.Lists), true
	}
	return e
}

// checkSafeForAudience returns an error if a mistake in the exclude patterns could show other people files that were meant to be hidden.
func (e Exclusions) checkSafeForAudience(audience model.Audience) error {
	if e.Mistake != "" && !e.Kept && audience != model.ForUser {
		return errors.New("nothing of it is shared until its excludes can be read. " + e.Mistake)
	}
	return nil
}
