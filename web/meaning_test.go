package web

import (
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
)

func TestOnlyWhereMeaningWouldHelpAPageSaysHowToGetIt(t *testing.T) {
	s := demoSite(t, Options{})
	for address, hinted := range map[string]bool{
		"/browse?q=zeppelin": true, "/browse?q=release+notes": false, "/browse": false,
		"/new?draft=Fly+a+zeppelin": true, "/new": false,
		link.RespondsPage + "?q=zeppelin": true, link.RespondsPage + "?q=what+time+is+it": false,
	} {
		if strings.Contains(s.page(address).Text(), "skillatlas model pull") != hinted {
			t.Errorf("%s: the hint should be there: %t", address, hinted)
		}
	}
}

func TestNoPageSuggestsAModelThatWasDeclined(t *testing.T) {
	sources := []string{testenv.Repo(t, "-- .claude/commands/go.md --\nBuilds the program.\n")}
	for _, declined := range []bool{false, true} {
		s := siteOf(t, Options{}, index.Options{Sources: sources, ModelDeclined: declined})
		for _, address := range []string{"/browse?q=zeppelin", "/new?draft=Fly+a+zeppelin", link.RespondsPage + "?q=zeppelin"} {
			if strings.Contains(s.page(address).Text(), "skillatlas model pull") == declined {
				t.Errorf("%s: the hint should be there: %t", address, !declined)
			}
		}
	}
}
