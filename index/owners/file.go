package owners

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/source"
)

const gitHubPlace, gitLabPlace = ".github/CODEOWNERS", ".gitlab/CODEOWNERS"

// places lists where CODEOWNERS may be, in order of precedence. GitHub looks at the first three, and GitLab at the last three.
var places = []string{gitHubPlace, "CODEOWNERS", "docs/CODEOWNERS", gitLabPlace}

var (
	sectionHeader = regexp.MustCompile(`(?m)^[ \t]*\^?\[([^\]\n]+)\](?:\[\d*\])?(?:[ \t]+(.*))?$`)
	ruleLine      = regexp.MustCompile(`^((?:\\.|[^\s\\])+)(?:\s+(.*))?$`)
	// ownerName is a user, a team, a nested group, a @@role or an email address.
	ownerName = regexp.MustCompile(`^(@@?\w[\w.-]*(/\w[\w.-]*)*|[\w.%+'-]+@[\w-]+(\.[\w-]+)+)$`)
)

// codeownersFile is the CODEOWNERS file that applies to a repository. The zero value gives no owners.
type codeownersFile struct {
	text   string
	gitLab bool
}

// findCodeownersFile returns the CODEOWNERS that applies. It tells GitLab from GitHub by the files and not by the
// remote, so that every copy of a repository has the same owners.
func findCodeownersFile(tree *source.Tree) codeownersFile {
	for _, place := range places {
		real, isDir, err := tree.Resolve(place)
		if err != nil || isDir || tree.Unshared(real, false) {
			continue
		}
		data, _ := tree.Read(real) // the hosts, too, take no owners from one that is too large
		text, _ := source.Text(data)
		builtOnGitLab := !tree.Missing(".gitlab-ci.yml") && tree.Missing(".github")
		return codeownersFile{text, place == gitLabPlace || place != gitHubPlace && (builtOnGitLab || sectionHeader.MatchString(text))}
	}
	return codeownersFile{}
}

// parseRules reads the rules, and skips each line that GitHub or GitLab would skip.
func (f codeownersFile) parseRules() *codeownersRules {
	rules := &codeownersRules{byKey: map[string][]*codeownersRule{}}
	sections, section, defaults := map[string]int{}, 0, []string(nil)
	number := 0
	for line := range strings.Lines(f.text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if header := sectionHeader.FindStringSubmatch(line); header != nil && f.gitLab {
			name := strings.ToLower(strings.TrimSpace(header[1]))
			if sections[name] == 0 {
				sections[name] = len(sections) + 1
			}
			section = sections[name]
			defaults, _ = f.ownersIn(header[2])
			continue
		}
		parts := ruleLine.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		owners, malformed := f.ownersIn(parts[2])
		pattern, excludes := strings.CutPrefix(parts[1], "!")
		if len(owners) == 0 && !malformed {
			owners = defaults
		}
		r := &codeownersRule{line: number, section: section, owners: owners, excludes: excludes}
		if f.gitLab {
			r.matches = gitLabMatcher(pattern)
			rules.addRule(pattern, r)
		} else if !malformed && !excludes {
			r.matches = gitHubMatcher(pattern)
			rules.addRule(pattern, r)
		}
	}
	return rules
}

// ownersIn keeps only what has the form of an owner, so no other text of the file is ever shown.
func (f codeownersFile) ownersIn(text string) (owners []string, malformed bool) {
	if f.gitLab { // GitLab has no inline comments: a name after # is an owner too.
		text = strings.ReplaceAll(text, "#", " # ")
	} else {
		text, _, _ = strings.Cut(text, "#")
	}
	for word := range strings.FieldsSeq(text) {
		if !ownerName.MatchString(word) {
			malformed = true
		} else if !slices.Contains(owners, word) {
			owners = append(owners, word)
		}
	}
	return slices.Clip(owners), malformed
}
