package owners

import (
	"fmt"
	"strings"
	"testing"
)

func expect(t *testing.T, f codeownersFile, want map[string]string) {
	t.Helper()
	rules := f.parseRules()
	for path, owners := range want {
		if got := strings.Join(rules.ownersOf(path), " "); got != owners {
			t.Errorf("%s is owned by %q, want %q", path, got, owners)
		}
	}
}

func TestGitHubRules(t *testing.T) {
	expect(t, codeownersFile{text: `# A comment
*                  @all
*.json             @acme/config  # and not @nobody
/apps              @apps dev@example.engineering @apps
/apps/free/
docs/*             @docs
hooks/             @hooks
/my\ skills/       @spaced
/技能/审查/        @zh
/c++/x=y/          @odd
/team-*/**/a?.md   @glob
/apps/bad/         @fine password=hunter2
!/apps/negated/    @never
/apps/***          @never
/                  @never
[Section]          @never
\`}, map[string]string{
		"a.md": "@all", "x/a.json": "@acme/config", "apps/a.json": "@apps dev@example.engineering", "apps2/a.md": "@all",
		"apps/free/a.md": "", "docs/a.md": "@docs", "docs/deep/a.md": "@all", "x/docs/a.md": "@all", "x/hooks/y/a.md": "@hooks",
		"my skills/a.md": "@spaced", "技能/审查/SKILL.md": "@zh", "技能/部署/SKILL.md": "@all", "c++/x=y/a.md": "@odd",
		"team-a/b/c/ab.md": "@glob", "Docs/a.md": "@all", "S": "@all",
		"apps/bad/a.md": "@apps dev@example.engineering", "apps/negated/a.md": "@apps dev@example.engineering",
	})
}

func TestGitLabRules(t *testing.T) {
	expect(t, codeownersFile{gitLab: true, text: `* @all
/bare @never
/noted/ @one # ask @two
[Skills][2] @ai/core/skills
skills/
skills/pay/ @first.last malformed @@maintainer
!skills/vendored/
skills/vendored/a.md @never
^[Docs team] @docs
/[a-c]*.md
/{x}.md
[SKILLS] @later
/skills/ship/
[No default]
/skills/
`}, map[string]string{
		"z.md": "@all", "bare/a.md": "@all", "skills/a/SKILL.md": "@all @ai/core/skills", "kit/skills/a.md": "@all @ai/core/skills",
		"kit/skills/pay/a.md": "@all @first.last @@maintainer", "skills/vendored/a.md": "@all", "b.md": "@all @docs",
		"skills/ship/a.md": "@all @later", "{x}.md": "@all @docs", "x.md": "@all", "noted/z.md": "@one @two",
	})
}

func TestAPathMeetsFewRulesOfALongFile(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "/plugins/p%03d/skills/ @a\n/plugins/p%03[1]d-*/ @b\n*.x%03[1]d @c\n", i)
	}
	rules := codeownersFile{text: text.String()}.parseRules()
	if met := len(rules.rulesThatMayMatch("plugins/p500/skills/a/SKILL.md")); met == 0 || met > 5 {
		t.Errorf("it meets %d rules", met)
	}
}
