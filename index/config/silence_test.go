package config

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestWhatAnEntryCovers(t *testing.T) {
	for entry, want := range map[Silence]bool{
		{Rule: "r"}: true, {Rule: "other"}: false,
		{Rule: "r", Path: "docs"}: true, {Rule: "r", Path: "/docs"}: false, {Rule: "r", Path: "app/**/*.md"}: true,
		{Rule: "r", Message: "is lost"}: true, {Rule: "r", Message: "is found"}: false,
		{Rule: "r", Subject: "tools"}: true, {Rule: "r", Subject: "tool"}: false,
	} {
		entry.Reason = "Meant."
		findings := []model.Finding{{Rule: "r", Path: "app/docs/a.md", Subject: "tools", Message: "It is `lost`."}}
		if used := ApplySilences([]Silence{entry}, findings); used[0] != want || (findings[0].Silenced != "") != want {
			t.Errorf("%+v: want %v", entry, want)
		}
	}
}

func numberedFindings(count int) []model.Finding {
	findings := make([]model.Finding, count)
	for i := range findings {
		findings[i] = model.Finding{
			Rule: "r", Path: fmt.Sprintf("p%d/my skills/s%d/SKILL.md", i%7, i),
			Subject: fmt.Sprint("x", i%90), Message: fmt.Sprintf("y%d is lost.", i%50),
		}
	}
	return findings
}

func TestManyEntriesActAsEachWouldAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(formats ...string) string {
		return strings.ReplaceAll(formats[random.IntN(len(formats))], "#", fmt.Sprint(random.IntN(120)))
	}
	entries := make([]Silence, 20*indexFrom)
	for i := range entries {
		entries[i] = Silence{
			Rule: "r", Reason: fmt.Sprint(i), Subject: pick("", "", "x#"), Message: pick("", "", "y# is", "lost"),
			Path: pick("", "s#", "s#/", "s#*", "s?#", "s[12]#", "/p1/**/s#", "*/my skills//s#/SKILL.md", "!s#", "**/s#/**"),
		}
	}
	got, want := numberedFindings(200), numberedFindings(200)
	used := ApplySilences(entries, got)
	for i, entry := range entries {
		alone := numberedFindings(len(want))
		if ApplySilences([]Silence{entry}, alone)[0] != used[i] {
			t.Errorf("%+v: used is %v", entry, used[i])
		}
		for k, f := range alone {
			want[k].Silenced = cmp.Or(f.Silenced, want[k].Silenced)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkAnEntryForEachFinding(b *testing.B) {
	for _, count := range []int{500, 4000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			findings := numberedFindings(count)
			var entries []Silence
			for _, f := range findings {
				entries = append(entries, Silence{Rule: f.Rule, Path: f.Path, Reason: "Meant."})
			}
			for b.Loop() {
				ApplySilences(entries, slices.Clone(findings))
			}
		})
	}
}
