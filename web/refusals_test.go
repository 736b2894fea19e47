package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/skillatlas/skillatlas/internal/testenv"
	"github.com/skillatlas/skillatlas/views/link"
	"github.com/skillatlas/skillatlas/web/pages"
)

// freeText lists the parameters for which any value is a fair question.
var freeText = []string{"q", "name", "description", "first", "second", "first_when", "second_when", "cause", "hide", "open", "folder"}

const repoRefusal = `no repository is named "mistyped"`

// wantedStatus is the status for a value of the parameter that nothing has.
func wantedStatus(parameter string) int {
	names := strings.Fields("repo item context owner rule plugin id a b from to path expected got runner_up manual reword update upstream")
	if slices.Contains(names, parameter) {
		return http.StatusNotFound
	}
	return http.StatusBadRequest
}

func with(address, parameter, value string) string {
	parsed, _ := url.Parse(address)
	values := parsed.Query()
	values.Set(parameter, value)
	parsed.RawQuery = values.Encode()
	return parsed.String()
}

// The routes and their parameters come from the table, so a new one is covered without a change here.
func TestEveryEndpointRefusesAMistypedValue(t *testing.T) {
	s := demoSite(t, Options{})
	pair := s.snapshot.Overlaps[0]
	for _, e := range allAPIEndpoints() {
		id := pair.A
		if e.path == link.CopyAPI {
			id = s.snapshot.Families[0].Members[0]
		}
		if e.path == link.FamilyAPI {
			id = s.snapshot.Families[0].ID
		}
		valid := with(with(link.Fill(e.path, id), "a", pair.A), "b", pair.B)
		for _, parameter := range e.parameters {
			if parameter.Type == "" || parameter.Description == "" {
				t.Errorf("%s: the parameter %s has no type or no description", e.path, parameter.Name)
			}
			if slices.Contains(freeText, parameter.Name) || e.path == link.RenameAPI && parameter.Name == "to" {
				continue
			}
			address := with(valid, parameter.Name, "mistyped")
			got := s.send(e.method, address, "Writes release notes.")
			var body struct {
				apiError
				Cause string
			}
			testenv.Must(t, json.Unmarshal([]byte(got.body), &body))
			if e.path == link.SearchAPI && parameter.Type == "array" {
				if got.status != http.StatusOK || !strings.Contains(body.Cause, "mistyped") {
					t.Errorf("%s answered %d with the cause %q", address, got.status, body.Cause)
				}
				continue
			}
			want := wantedStatus(parameter.Name)
			if e.path == link.FixAPI && parameter.Name == "upstream" { // It goes only with update, whatever its value.
				want = http.StatusBadRequest
			}
			testenv.Equal(t, address, got.status, want)
			if parameter.Name == "repo" {
				testenv.Equal(t, address, body.Error.Message, repoRefusal)
			}
		}
	}
}

// A page does not declare its parameters, so each must either refuse the value or show what it shows without the parameter.
func TestEveryPageRefusesOrIgnoresAMistypedValue(t *testing.T) {
	s := demoSite(t, Options{})
	refusals := map[string]int{}
	parameters := strings.Fields("repo item context owner rule plugin level scope severity state status type only use direction limit")
	for _, page := range pages.All() {
		addresses := page.Addresses(s.snapshot)
		if page.Route == link.BrowsePage || len(addresses) == 0 { // Search explains an unknown filter beside its hits.
			continue
		}
		plain := s.page(addresses[0]).texts("main")
		for _, parameter := range parameters {
			address := with(addresses[0], parameter, "mistyped")
			got := s.get(address)
			shown := s.parse(address, got)
			if got.status == http.StatusOK && slices.Equal(shown.texts("main"), plain) {
				continue
			}
			if page.Route == link.OverviewPage && got.status == http.StatusOK { // The map's filters are those of search.
				shown.has(".atlas .callout", "mistyped")
				continue
			}
			refusals[parameter]++
			testenv.Equal(t, address, got.status, wantedStatus(parameter))
			if parameter == "repo" {
				shown.has("main", repoRefusal[1:]) // The page starts the sentence with a capital.
			}
		}
	}
	testenv.Equal(t, "parameters that some page refuses", len(refusals), len(parameters))
}
