package web

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/views/link"
)

type jsonObject = map[string]any

// exportSchema exists only to give OpenAPI the schema of what Snapshot.Export writes.
type exportSchema struct {
	Schema            int             `json:"schema"`
	Repos             []model.Repo    `json:"repos"`
	Items             []exportedItem  `json:"items"`
	Contexts          []model.Context `json:"contexts"`
	Edges             []model.Edge    `json:"edges"`
	Overlaps          []model.Overlap `json:"overlaps"`
	Families          []model.Family  `json:"families"`
	Findings          []model.Finding `json:"findings"`
	DismissedOverlaps []model.Overlap `json:"dismissedOverlaps"`
	SilencedFindings  []model.Finding `json:"silencedFindings"`
	RepeatedFindings  []model.Finding `json:"repeatedFindings"`
	Usage             *index.Usage    `json:"usage,omitempty"`
}

type exportedItem struct {
	model.Item
	Changed string `json:"changed,omitempty"`
	index.ExportedUse
}

func sendOpenAPI(r *apiRequest) error {
	document, err := buildOpenAPIDocument(r.Version)
	if err != nil {
		return err
	}
	return r.c.JSON(document)
}

// buildOpenAPIDocument builds the OpenAPI document from the table of endpoints.
func buildOpenAPIDocument(version string) (jsonObject, error) {
	failure, err := openAPIJSONContent(reflect.TypeFor[apiError]())
	if err != nil {
		return nil, err
	}
	paths := jsonObject{}
	for _, e := range allAPIEndpoints() {
		operation, err := e.openAPIOperation()
		if err != nil {
			return nil, err
		}
		paths[strings.Replace(e.path, link.ID, "{id}", 1)] = jsonObject{strings.ToLower(e.method): operation}
	}
	return jsonObject{
		"openapi": "3.1.0", "paths": paths,
		"info": jsonObject{
			"title": "skillatlas", "version": cmp.Or(version, "1"),
			"description": "Later releases may add fields, and will rename or remove none.",
		},
		"security": []jsonObject{{}, {"token": []string{}}},
		"components": jsonObject{
			"securitySchemes": jsonObject{"token": jsonObject{"type": "http", "scheme": "bearer"}},
			"responses":       jsonObject{"Error": jsonObject{"description": "The one shape of every error.", "content": failure}},
		},
	}, nil
}

func (e apiEndpoint) openAPIOperation() (jsonObject, error) {
	parameters := []jsonObject{}
	if strings.Contains(e.path, link.ID) {
		parameters = append(parameters, jsonObject{"name": "id", "in": "path", "required": true, "schema": jsonObject{"type": "string"}})
	}
	for _, p := range e.parameters {
		schema := jsonObject{"type": p.Type}
		if p.Type == "array" {
			schema["items"] = jsonObject{"type": "string"}
		}
		parameters = append(parameters, jsonObject{"name": p.Name, "in": "query", "description": p.Description, "schema": schema})
	}
	answer, errAnswer := openAPIJSONContent(e.responseType)
	body, errBody := openAPIJSONContent(e.requestType)
	for _, media := range e.otherMedia {
		answer[media] = jsonObject{"schema": jsonObject{"type": "string"}}
	}
	operation := jsonObject{"summary": e.summary, "parameters": parameters, "responses": jsonObject{
		"200": jsonObject{"description": e.summary, "content": answer}, "default": jsonObject{"$ref": "#/components/responses/Error"},
	}}
	if e.requestType != nil {
		body["text/plain"] = jsonObject{"schema": jsonObject{"type": "string"}}
		operation["requestBody"] = jsonObject{"required": true, "content": body}
	}
	return operation, cmp.Or(errAnswer, errBody)
}

func openAPIJSONContent(of reflect.Type) (jsonObject, error) {
	if of == nil {
		return jsonObject{}, nil
	}
	schema, err := jsonschema.ForType(of, nil)
	allowNewFields(schema)
	return jsonObject{"application/json": jsonObject{"schema": schema}}, err
}

// allowNewFields removes "additionalProperties: false" from a schema, so that a generated client keeps working when a field is added.
func allowNewFields(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if schema.Properties != nil {
		schema.AdditionalProperties = nil
	}
	for _, property := range schema.Properties {
		allowNewFields(property)
	}
	allowNewFields(schema.Items)
	allowNewFields(schema.AdditionalProperties)
}
