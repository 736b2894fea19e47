package views

import (
	"slices"
	"testing"
)

func TestAPatchIsShownFileByFile(t *testing.T) {
	got := filesOfPatch(`diff --git a/a b/x.md b/a b/x.md
--- a/a b/x.md
+++ b/a b/x.md
@@ -1 +1 @@
-diff --git one
+two
diff --git a/old.md b/new/SKILL.md
rename from old.md
rename to new/SKILL.md
diff --git a/run.sh b/run.sh
old mode 100644
new mode 100755
`)
	want := []patchedFile{
		{"a b/x.md", "", "@@ -1 +1 @@\n-diff --git one\n+two"}, {"new/SKILL.md", "moved from old.md", ""}, {"run.sh", "made executable", ""},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
