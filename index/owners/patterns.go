package owners

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hmarr/codeowners"
)

// gitHubMatcher returns a function that matches paths against a CODEOWNERS pattern as GitHub does. The pattern is
// compiled on first use, since most lines of a long file concern no item.
func gitHubMatcher(pattern string) func(file string) bool {
	compiled := sync.OnceValue(func() codeowners.Ruleset {
		if pattern == "/" { // which matches nothing, and makes the library panic
			return nil
		}
		rules, _ := codeowners.ParseFile(strings.NewReader(escapeUnsupported(pattern)))
		return rules
	})
	return func(file string) bool {
		match, _ := compiled().Match(escapeUnsupported(file))
		return match != nil
	}
}

// escapeUnsupported replaces each character that GitHub accepts but the library refuses, such as any beyond ASCII, with its number.
func escapeUnsupported(text string) string {
	refused := func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("!\"#$%&',:;<=>[]^`{|}~", r) }
	if !strings.ContainsFunc(text, refused) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if refused(r) {
			fmt.Fprintf(&out, "(%d)", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var literalBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

// gitLabMatcher returns a function that matches paths against a CODEOWNERS pattern as GitLab does. Unlike on GitHub, a
// pattern with no leading slash matches at any depth, only a trailing slash means a folder, and [a-z] is a range.
func gitLabMatcher(pattern string) func(file string) bool {
	glob, anchored := strings.CutPrefix(literalBraces.Replace(pattern), "/")
	if !anchored {
		glob = "**/" + glob
	}
	if strings.HasSuffix(pattern, "/") {
		glob += "**/*"
	}
	// The limits the wildcards in one pattern, since each run of stars multiplies the time that matching takes.
	const mostStars = 12
	valid := doublestar.ValidatePattern(glob) && strings.Count(glob, "*") <= mostStars
	return func(file string) bool { return valid && doublestar.MatchUnvalidated(glob, file) }
}
