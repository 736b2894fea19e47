package triggers_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	testfiles "github.com/skillatlas/skillatlas/index/triggers"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/internal/triggers"
)

// BenchmarkThousandTests reads a project of 100 skills and runs 1,000 tests by estimate, which should take less than a second.
func BenchmarkThousandTests(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	words := func(count int) (text string) {
		for range count {
			n := random.IntN(1 + random.IntN(2000))
			text += fmt.Sprintf("w%c%c%cd ", 'a'+n%26, 'a'+n/26%26, 'a'+n/676)
		}
		return text
	}
	var skills, tests strings.Builder
	for i := range 100 {
		skills.WriteString(testenv.Skill(fmt.Sprint("skill-", i), words(60)))
		for range 10 {
			tests.WriteString(testfiles.Entry(testfiles.Test{Request: words(20), Expect: []string{fmt.Sprint("skill-", i)}}))
		}
	}
	dir := testenv.Repo(b, skills.String()+testenv.File(testfiles.File, testfiles.Header+tests.String()))
	for b.Loop() {
		s, err := index.Build(b.Context(), index.Options{Sources: []string{dir}})
		testenv.Must(b, err)
		if ran := len(triggers.NewReport(s, false).Tests); ran != 1000 {
			b.Fatalf("%d tests ran", ran)
		}
	}
}
