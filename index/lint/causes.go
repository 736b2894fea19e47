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

// causeKeyFunc returns a key that is equal for all findings of a rule that come from the same mistake. It returns "" for a finding that
// shares its cause with no other. The item may be nil.
type causeKeyFunc func(f model.Finding, item *model.Item) string

// causeFrom is the smallest number of findings with the same cause key that are reported as a single mistake.
const causeFrom = 3

func causeKeyByFolder(f model.Finding, _ *model.Item) string { return containingFolder(f.Path) }

func causeKeyByFile(f model.Finding, _ *model.Item) string { return f.Path }

func causeKeyByMessage(f model.Finding, _ *model.Item) string { return f.Message }

func causeKeyBySubject(f model.Finding, _ *model.Item) string { return f.Subject }

var causes = map[string]causeKeyFunc{
	fault.DanglingLink:    causeKeyByFolder,
	fault.LinkLeaves:      causeKeyByFolder,
	fault.Misplaced:       causeKeyByFolder,
	fault.NotLoaded:       causeKeyByFolder,
	fault.StopsAssistant:  causeKeyByFolder,
	fault.TwoVersions:     causeKeyByFile,
	fault.MisspeltKey:     causeKeyByMessage,
	"inert-field":         causeKeyByMessage,
	"unset-variable":      causeKeyByFile,
	"missing-target":      causeKeyBySubject,
	"blocked-call":        causeKeyBySubject,
	"likely-blocked-call": causeKeyBySubject,
	// The missing files belong in one folder.
	"broken-link": func(f model.Finding, _ *model.Item) string { return path.Dir(f.Subject) },
	// Every item with a duplicated name gets a finding, and those findings count as one mistake.
	fault.DuplicateName: func(_ model.Finding, item *model.Item) string {
		if item == nil {
			return ""
		}
		return strings.Join([]string{item.Root, string(item.Kind), item.Name}, "\x00")
	},
}

// containingFolder returns the folder that contains a file or, for a SKILL.md, the folder that contains the skill. For a file nested below
// a skills folder it returns the direct child of the skills folder, because that child is what the user must move.
func containingFolder(file string) string {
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

// assignSharedCauses sets the same Cause on all findings that come from the same mistake.
func assignSharedCauses(findings []model.Finding, items map[string]*model.Item) {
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
