// Package tuning holds every value of search, drafts and overlap that was
// fitted to labels. Package evaluate fits them, and writes the files here.
//
// A line of a file reads "name value | candidates | what it does".
package tuning

import (
	"embed"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

//go:embed *.txt
var files embed.FS

// Value is one fitted number.
type Value struct {
	Name string
	// Current is changed by the evaluator alone, between questions.
	Current    float64
	Candidates []float64
	File       string
}

var values = func() (all []*Value) {
	names, _ := fs.Glob(files, "*.txt")
	for _, file := range names {
		text, _ := files.ReadFile(file)
		for line := range strings.Lines(string(text)) {
			if columns := strings.Split(line, "|"); len(columns) == 3 {
				name, current, _ := strings.Cut(strings.TrimSpace(columns[0]), " ")
				all = append(all, &Value{name, numbers(current)[0], numbers(columns[1]), file})
			}
		}
	}
	return all
}()

func numbers(list string) (all []float64) {
	for field := range strings.FieldsSeq(list) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			panic(err)
		}
		all = append(all, number)
	}
	return all
}

// Get returns the value with a name, for a package's variable.
func Get(name string) *float64 {
	for _, value := range values {
		if value.Name == name {
			return &value.Current
		}
	}
	panic(fmt.Sprintf("no value is named %q", name))
}

// Group lists the values whose names start with a group's and a dot.
func Group(group string) (all []*Value) {
	for _, value := range values {
		if strings.HasPrefix(value.Name, group+".") {
			all = append(all, value)
		}
	}
	return all
}
