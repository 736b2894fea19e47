package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/skillatlas/skillatlas/internal/testenv"
)

type describedContent struct {
	Content map[string]struct{ Schema *jsonschema.Schema }
}

type description struct {
	Paths map[string]map[string]struct {
		Parameters []struct {
			Name   string
			Schema struct{ Type string }
		}
		Responses map[string]describedContent
	}
	Components struct{ Responses map[string]describedContent }
}

func (s site) description() (d description) {
	s.t.Helper()
	testenv.Must(s.t, json.Unmarshal([]byte(s.get("/api/v1/openapi.json").body), &d))
	return d
}

func (c describedContent) check(t *testing.T, address string, got reply) {
	t.Helper()
	media, _, _ := strings.Cut(got.header.Get("Content-Type"), ";")
	content, described := c.Content[media]
	if !described {
		t.Fatalf("%s answers with %s, which is not described", address, media)
	}
	if media != "application/json" {
		return
	}
	schema, err := content.Schema.Resolve(nil)
	testenv.Must(t, err)
	var body any
	testenv.Must(t, json.Unmarshal([]byte(got.body), &body))
	if err := schema.Validate(body); err != nil {
		t.Errorf("%s breaks its schema: %v", address, err)
	}
}

func TestTheDescriptionHasExactlyTheRoutes(t *testing.T) {
	s := demoSite(t, Options{})
	var routed, described []string
	for _, route := range s.app.GetRoutes(true) {
		if strings.HasPrefix(route.Path, "/api/") && route.Method != http.MethodHead {
			routed = append(routed, route.Method+" "+strings.Replace(route.Path, ":id", "{id}", 1))
		}
	}
	for path, operations := range s.description().Paths {
		for method := range operations {
			described = append(described, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(routed)
	slices.Sort(described)
	if len(routed) == 0 || !slices.Equal(routed, described) {
		t.Errorf("routed:    %q\ndescribed: %q", routed, described)
	}
}

// example gives a request that the demo can answer for a described path.
func (s site) example(path string) string {
	skill, agent := s.id("release-notes-formatter"), s.id("release-notes-agent")
	id, query := skill, "q=release&facets=true"
	switch name := path[strings.LastIndexByte(path, '/')+1:]; {
	case name == "start":
		id = agent
	case strings.Contains(path, "/copies/"):
		id = s.snapshot.Families[0].Members[0]
	case strings.Contains(path, "/families/"):
		id = s.snapshot.Families[0].ID
	case name == "pair" || name == "route":
		query = "a=" + skill + "&b=" + s.id("release-notes-crafter")
	case name == "rename":
		query = "to=another-name"
	case name == "fix":
		query = "repo=storefront"
	case name == "compare":
		query = "id=" + skill + "&id=" + agent
	case name == "vet":
		query = "plugin=docs-kit"
	case strings.Contains(path, "/guide"):
		query = "answers=nnyn"
	}
	return strings.Replace(path, "{id}", id, 1) + "?" + query
}

func TestEveryAnswerAndErrorFitsItsDescription(t *testing.T) {
	s := demoSite(t, Options{})
	d := s.description()
	failure := d.Components.Responses["Error"]
	for path, operations := range d.Paths {
		for method, operation := range operations {
			if strings.HasSuffix(path, "/events") { // it never ends
				continue
			}
			send := func(address string) reply { return s.send(strings.ToUpper(method), address, "Tell the time.") }
			address := s.example(path)
			got := send(address)
			if got.status != http.StatusOK {
				t.Fatalf("%s answered with %d: %s", address, got.status, got.body)
			}
			operation.Responses["200"].check(t, address, got)

			for _, p := range operation.Parameters {
				wrong := strings.Replace(address, "?", "?"+p.Name+"=many&", 1)
				if p.Schema.Type != "integer" && p.Schema.Type != "boolean" {
					continue
				}
				if got := send(wrong); got.status != http.StatusBadRequest || !strings.Contains(got.body, p.Name) {
					t.Errorf("%s answered with %d: %.200s", wrong, got.status, got.body)
				} else {
					failure.check(t, wrong, got)
				}
			}
			if gone := strings.Replace(path, "{id}", "gone", 1); gone != path {
				if got := send(gone); got.status != http.StatusNotFound {
					t.Errorf("%s answered with %d", gone, got.status)
				} else {
					failure.check(t, gone, got)
				}
			}
		}
	}
	failure.check(t, "an unknown route", s.get("/api/v1/nothing"))
	failure.check(t, "a wrong method", s.send(http.MethodDelete, "/api/v1/search", ""))
}

func TestTwoPickedItemsShowTheCallsBetweenThem(t *testing.T) {
	s := demoSite(t, Options{})
	s.page("/compare?id="+s.id("git-log-reader")+"&id="+s.id("release-notes-crafter")).lists("#route [data-target]",
		"/release-notes-crafter", "release-notes-agent")
	s.page("/compare?id=" + s.id("git-log-reader") + "&id=" + s.id("time-skill")).lists("#route")
}
