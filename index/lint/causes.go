package lint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/model"
)

// cause says what a rule's findings have in common when one mistake lies behind them.
// It may be given a nil item, and returns "" for a finding that stands alone.
type cause func(f model.Finding, item *model.Item) string

// causeFrom is how many findings must have something in common before they count as one mistake.
const causeFrom = 3

func sameFolder(f model.Finding, _ *model.Item) string { return holdingFolder(f.Path) }

func sameFile(f model.Finding, _ *model.Item) string { return f.Path }

func sameMessage(f model.Finding, _ *model.Item) string { return f.Message }

func sameSubject(f model.Finding, _ *model.Item) string { return f.Subject }

var causes = map[string]cause{
	fault.DanglingLink:   sameFolder,
	fault.LinkLeaves:     sameFolder,
	fault.Misplaced:      sameFolder,
	fault.NotLoaded:      sameFolder,
	fault.StopsAssistant: sameFolder,
	fault.TwoVersions:    sameFile,
	fault.MisspeltKey:    sameMessage,
	"inert-field":        sameMessage,
	"unset-variable":     sameFile,
	"missing-target":     sameSubject,
	"blocked-call":       sameSubject,
	// The missing files belong in one folder.
	"broken-link": func(f model.Finding, _ *model.Item) string { return path.Dir(f.Subject) },
	// Each holder of the name reports the same clash.
	fault.DuplicateName: func(_ model.Finding, item *model.Item) string {
		if item == nil {
			return ""
		}
		return strings.Join([]string{item.Root, string(item.Kind), item.Name}, "\x00")
	},
}

// holdingFolder is the folder that holds a file, or a SKILL.md's skill. Below
// a skills folder it is the first level, which is what must move.
func holdingFolder(file string) string {
	dir := path.Dir(file)
	if path.Base(file) == "SKILL.md" {
		dir = path.Dir(dir)
	}
	if above, below, found := strings.Cut("/"+dir, "/skills/"); found {
		first, _, _ := strings.Cut(below, "/")
		return path.Join(".", above, "skills", first)
	}
	return dir
}

// markCauses gives findings that one mistake explains the same Cause.
func markCauses(findings []model.Finding, items map[string]*model.Item) {
	groups := map[string][]*model.Finding{}
	for i, f := range findings {
		if c, folds := causes[f.Rule]; folds && f.Silenced == "" {
			if shared := c(f, items[f.Item]); shared != "" {
				key := f.Rule + "\x00" + shared
				groups[key] = append(groups[key], &findings[i])
			}
		}
	}
	for key, group := range groups {
		if len(group) >= causeFrom {
			sum := sha256.Sum256([]byte(key))
			for _, f := range group {
				f.Cause = hex.EncodeToString(sum[:8])
			}
		}
	}
}

// silenceByDefault silences the findings of fixtures and templates, and those of rules that are off by default. A reason
// from .skillatlas.yaml is kept.
func silenceByDefault(in *Input, findings []model.Finding, items map[string]*model.Item) {
	for i, f := range findings {
		aside := in.AsideAt(f.Path)
		if item := items[f.Item]; item != nil {
			aside = item.Aside
		}
		if f.Rule == fault.LiteralSecret { // a secret leaks from a fixture too
			aside = ""
		}
		findings[i].Silenced = cmp.Or(f.Silenced, aside, ruleByID[f.Rule].quiet)
	}
}
