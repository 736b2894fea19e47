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

type object = map[string]any

// export exists only to give OpenAPI the schema of what Snapshot.Export writes.
type export struct {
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

func sendOpenAPI(r *request) error {
	document, err := openAPI(r.Version)
	if err != nil {
		return err
	}
	return r.c.JSON(document)
}

// openAPI builds the OpenAPI document from the table of endpoints.
func openAPI(version string) (object, error) {
	failure, err := jsonContent(reflect.TypeFor[apiError]())
	if err != nil {
		return nil, err
	}
	paths := object{}
	for _, e := range endpoints() {
		operation, err := e.describe()
		if err != nil {
			return nil, err
		}
		paths[strings.Replace(e.path, link.ID, "{id}", 1)] = object{strings.ToLower(e.method): operation}
	}
	return object{
		"openapi": "3.1.0", "paths": paths,
		"info": object{
			"title": "skillatlas", "version": cmp.Or(version, "1"),
			"description": "Later releases may add fields, and will rename or remove none.",
		},
		"security": []object{{}, {"token": []string{}}},
		"components": object{
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
			"responses":       object{"Error": object{"description": "The one shape of every error.", "content": failure}},
		},
	}, nil
}

func (e endpoint) describe() (object, error) {
	parameters := []object{}
	if strings.Contains(e.path, link.ID) {
		parameters = append(parameters, object{"name": "id", "in": "path", "required": true, "schema": object{"type": "string"}})
	}
	for _, p := range e.parameters {
		schema := object{"type": p.Type}
		if p.Type == "array" {
			schema["items"] = object{"type": "string"}
		}
		parameters = append(parameters, object{"name": p.Name, "in": "query", "description": p.Description, "schema": schema})
	}
	answer, errAnswer := jsonContent(e.responseType)
	body, errBody := jsonContent(e.requestType)
	for _, media := range e.otherMedia {
		answer[media] = object{"schema": object{"type": "string"}}
	}
	operation := object{"summary": e.summary, "parameters": parameters, "responses": object{
		"200": object{"description": e.summary, "content": answer}, "default": object{"$ref": "#/components/responses/Error"},
	}}
	if e.requestType != nil {
		body["text/plain"] = object{"schema": object{"type": "string"}}
		operation["requestBody"] = object{"required": true, "content": body}
	}
	return operation, cmp.Or(errAnswer, errBody)
}

func jsonContent(of reflect.Type) (object, error) {
	if of == nil {
		return object{}, nil
	}
	schema, err := jsonschema.ForType(of, nil)
	allowNewFields(schema)
	return object{"application/json": object{"schema": schema}}, err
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
