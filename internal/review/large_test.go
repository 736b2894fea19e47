package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

// numbered returns skills that have words of their own, and a common ending.
func numbered(count int, prefix, ending string) (files string) {
	for i := range count {
		words := strings.ReplaceAll("a#x b#x c#x d#x e#x f#x", "#", fmt.Sprint(i))
		files += skill(fmt.Sprint(prefix, i), "description: "+words, words+"\n"+ending)
	}
	return files
}

func TestALargeChangeSaysWhichItemsWereNotChecked(t *testing.T) {
	duplicate := skill("z-last", reviews, reviewBody)
	report := reviewOf(t, "", changed(t, prReview, prReview+numbered(maxDraftChecks+2, "s", "")+duplicate))
	unchecked := 0
	for _, c := range changesOf(report, Added).Changes {
		says := strings.Contains(c.Message, "not looked at")
		testenv.Equal(t, c.Name+" has either a verdict or says why not", c.Verdict == "", says)
		if says {
			unchecked++
		}
	}
	testenv.Equal(t, "items left out", unchecked, 3)
	const leftOut = "Not looked at: 3 items that may repeat another."
	testenv.Contains(t, report.Headline(), leftOut)
	testenv.Contains(t, fmt.Sprint(Findings(report, nil, false).Findings), leftOut)
	wantChanges(t, changesOf(report, Conflict), "conflict! z-last…It is a duplicate of the skill pr-review")
}

func TestBoilerplateDoesNotMakeARename(t *testing.T) {
	const boilerplate = criticBody + notesBody + reviewBody
	stranger := skill("stranger", "description: Bakes bread.", boilerplate)
	after := numbered(1, "new", boilerplate+" Stop.") + stranger
	report := reviewOf(t, "", changed(t, numbered(maxHolders+1, "old", boilerplate), after))
	wantChanges(t, changesOf(report, Renamed), "renamed new0…Renames the skill old0 to new0.")
}
