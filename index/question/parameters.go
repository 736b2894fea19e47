package question

import (
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Parameter describes one parameter of a question.
//
// A query struct declares its parameters with tags. A field tagged `param:"repo" doc:"Only this repository."` comes from the
// query string of a URL, and a field tagged `path:"id"` from its path. The fields of embedded structs count too.
type Parameter struct {
	Name string
	// Type is a type of JSON Schema: string, integer, boolean or array.
	Type        string
	Description string
}

// ParameterMap is a field of a query struct that holds several parameters by name, each with a list of values.
// Its underlying type must be map[string][]string.
type ParameterMap interface{ Parameters() []Parameter }

// NoParameters is the query of a question that has no parameters.
type NoParameters struct{}

// ByID is the query of a question that needs only the id in the URL's path.
type ByID struct {
	ID string `path:"id"`
}

var schemaTypes = map[reflect.Kind]string{
	reflect.String: "string", reflect.Pointer: "string", reflect.Int: "integer", reflect.Bool: "boolean", reflect.Slice: "array",
}

// Parameters lists the query string parameters that the struct Q declares.
func Parameters[Q any]() (parameters []Parameter) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Q]()) {
		if several, ok := reflect.Zero(field.Type).Interface().(ParameterMap); ok {
			parameters = append(parameters, several.Parameters()...)
		} else if name := field.Tag.Get("param"); name != "" {
			parameters = append(parameters, Parameter{name, schemaTypes[field.Type.Kind()], field.Tag.Get("doc")})
		}
	}
	return parameters
}

// Clean prepares a query string for Bind. It drops empty values, which are what the blank fields of a form send,
// and replaces invalid UTF-8.
func Clean(sent url.Values) url.Values {
	values := url.Values{}
	for name, list := range sent {
		for _, value := range list {
			if value != "" {
				values.Add(name, strings.ToValidUTF8(value, "\uFFFD"))
			}
		}
	}
	return values
}

// Bind fills the struct Q from the id in a URL's path and from its query string. It ignores parameters that Q does not declare,
// and returns an ErrInvalid for a value that does not fit its field's type.
func Bind[Q any](id string, values url.Values) (query Q, err error) {
	target := reflect.ValueOf(&query).Elem()
	for _, field := range reflect.VisibleFields(target.Type()) {
		into, name := target.FieldByIndex(field.Index), field.Tag.Get("param")
		switch {
		case field.Tag.Get("path") != "":
			into.SetString(id)
		case field.Type.Implements(reflect.TypeFor[ParameterMap]()):
			byName := map[string][]string{}
			for _, parameter := range into.Interface().(ParameterMap).Parameters() {
				byName[parameter.Name] = values[parameter.Name]
			}
			into.Set(reflect.ValueOf(byName))
		case name != "" && len(values[name]) > 0:
			if err := setField(into, name, values[name]); err != nil {
				return query, err
			}
		}
	}
	return query, nil
}

func setField(field reflect.Value, name string, values []string) error {
	switch field.Kind() {
	case reflect.Slice:
		field.Set(reflect.ValueOf(values))
	case reflect.Pointer:
		field.Set(reflect.ValueOf(new(values[0])))
	case reflect.Int:
		number, err := strconv.Atoi(strings.TrimSpace(values[0]))
		if err != nil || number < 0 {
			return Invalid("the parameter %s must be a whole number, zero or more", name)
		}
		field.SetInt(int64(number))
	case reflect.Bool:
		flag, err := strconv.ParseBool(values[0])
		if err != nil {
			return Invalid("the parameter %s must be true or false", name)
		}
		field.SetBool(flag)
	default:
		field.SetString(values[0])
	}
	return nil
}

// OneOf returns an ErrInvalid unless the value of the named parameter is empty or one of the allowed values.
func OneOf[T ~string](name string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	if len(allowed) == 1 {
		return Invalid("the parameter %s must be %s, or left out", name, allowed[0])
	}
	words := make([]string, len(allowed))
	for i, word := range allowed {
		words[i] = string(word)
	}
	return Invalid("the parameter %s must be one of %s", name, strings.Join(words, ", "))
}
