package overlap

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func bracketed(marked model.Marked) string {
	var s strings.Builder
	for _, span := range marked {
		if span.Marked {
			span.Text = "[" + span.Text + "]"
		}
		s.WriteString(span.Text)
	}
	return s.String()
}

func TestExplain(t *testing.T) {
	first := skill("r/p/one", `Review a pull request for security. Use when the user says "Check my PR" or "audit".`)
	second := skill("r/p/two", `Reviews the pull request's style. Use for 'check my PR'.`)
	got := analyze(first, second).Explain(first, second)
	if want := `[Review a pull request] for security. Use when the user says "[Check my PR]" or "audit".`; bracketed(got.A) != want {
		t.Errorf("got %s, want %s", bracketed(got.A), want)
	}
	if !slices.Equal(got.Quoted, []string{"Check my PR"}) || !slices.Equal(got.OnlyA, []string{"security", "audit"}) ||
		!slices.Equal(got.OnlyB, []string{"style"}) || got.Boundary {
		t.Errorf("got %+v", got)
	}
}

func TestExplainJoinsChinesePairs(t *testing.T) {
	first, second := skill("r/p/a", "审查代码，安全漏洞"), skill("r/p/b", "审查代码，命名风格")
	got := analyze(first, second).Explain(first, second)
	if bracketed(got.A) != "[审查代码]，安全漏洞" || !slices.Equal(got.OnlyB, []string{"命名风格"}) {
		t.Errorf("got %+v", got)
	}
}

func TestExplainGivesWholeClauses(t *testing.T) {
	first := skill("r/p/a", "帮助用户提升搜索排名，生成站点地图（含图片）并提交")
	second := skill("r/p/b", "帮助用户提升搜索速度")
	if got := analyze(first, second).Explain(first, second); !slices.Equal(got.OnlyA, []string{"生成站点地图并提交"}) || got.OnlyB != nil {
		t.Errorf("got %+v", got)
	}
}

func TestExplainMarksWholeWords(t *testing.T) {
	first, second := skill("r/p/a", "Show the team's on-call rota, or the team’s."), skill("r/p/b", "Edit the on-call rota of a team.")
	got := bracketed(analyze(first, second).Explain(first, second).A)
	if want := "Show the [team's on-call rota], or the [team’s]."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExplainFindsABoundary(t *testing.T) {
	other := skill("r/p/fix-flaky", "Fix flaky tests.")
	for description, want := range map[string]bool{
		"Write tests.":                            false,
		"Write tests. Not for billing.":           false,
		"Write tests. Not for flaky ones.":        true,
		"Write tests, and hand on to fix-flaky.":  true,
		"Write tests, and hand on to fix-flaky2.": false,
	} {
		it := skill("r/p/write-tests", description)
		if got := analyze(it, other).Explain(other, it).Boundary; got != want {
			t.Errorf("%q: got %v", description, got)
		}
	}
}

func TestSplitClaims(t *testing.T) {
	for listing, want := range map[string]string{
		"Edit slides. Do NOT use for PDFs. Adds charts.": "Edit slides. Adds charts.",
		"Edit slides, not for PDFs.":                     "Edit slides,",
		"Edit slides; for PDFs, see pdf-tools.":          "Edit slides;",
		"Edit slides. Use pdf-tools instead for PDFs.":   "Edit slides.",
		"Use this instead of grep.":                      "Use this",
		"For slides, use this skill.":                    "For slides, use this skill.",
		"For Python, use pytest fixtures.":               "For Python, use pytest fixtures.",
		"Plans work. It does not write code.":            "Plans work. It",
		"Use when the build does not pass.":              "Use when the build does not pass.",
		"Ties a knot for sailors.":                       "Ties a knot for sailors.",
		"编辑幻灯片。不适用于表格。":                                  "编辑幻灯片。",
		"\xff\xfe not for \xff":                          "\xff\xfe",
	} {
		if got, _ := splitPurposeFromExclusions(listing); strings.Join(strings.Fields(got), " ") != want {
			t.Errorf("%q: got %q, want %q", listing, got, want)
		}
	}
}
