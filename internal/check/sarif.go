package check

import (
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
	"github.com/skillatlas/skillatlas/index/lint"
	"github.com/skillatlas/skillatlas/index/model"
)

type jsonObject = map[string]any

var conflictDoc = lint.RuleDoc{
	ID: ConflictRule, Severity: model.Note, Title: "Two descriptions claim the same job",
	Explanation: "Claude may pick either for the same request. Merge them, state the boundary, or make one manual. Similar text " +
		"suggests misrouting and does not prove it.",
}

// In a SARIF message, square brackets would make a link, and braces a placeholder.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// descriptionChars stays below GitHub's limit of 1,024 characters for a rule's description.
const descriptionChars = 1000

// SARIF writes the report in SARIF 2.1.0, with the rules that it cites.
func SARIF(w io.Writer, report Report, docs []lint.RuleDoc, version string) error {
	docs = append(slices.Clip(docs), conflictDoc)
	rules, results, unplaced := []jsonObject{}, []jsonObject{}, []jsonObject{}
	position := map[string]int{}
	for _, f := range slices.Concat(report.Findings, report.Conflicts) {
		message := jsonObject{"text": escapeSARIF.Replace(display.Printable(f.annotationMessage()))}
		if f.File == "" { // GitHub refuses a result without a location
			unplaced = append(unplaced, jsonObject{"level": f.Severity, "message": message})
			continue
		}
		if _, cited := position[f.Rule]; !cited {
			position[f.Rule] = len(rules)
			rules = append(rules, sarifRule(f.Rule, docs))
		}
		results = append(results, jsonObject{
			"ruleId": f.Rule, "ruleIndex": position[f.Rule], "level": f.Severity,
			// GitHub tracks an alert by primaryLocationLineHash alone.
			"partialFingerprints": jsonObject{"skillatlasKey/v1": f.Key, "primaryLocationLineHash": f.Key + ":1"},
			"message":             message,
			"locations": []jsonObject{{"physicalLocation": jsonObject{
				"artifactLocation": jsonObject{"uri": fileURI(f.File)}, "region": jsonObject{"startLine": f.Line},
			}}},
		})
		if len(f.Edits) > 0 {
			results[len(results)-1]["fixes"] = []jsonObject{sarifFix(f)}
		}
	}
	run := jsonObject{"tool": jsonObject{"driver": jsonObject{"name": "skillatlas", "version": version, "rules": rules}}, "results": results}
	if unplaced = append(unplaced, report.coverageNotifications()...); len(unplaced) > 0 {
		run["invocations"] = []jsonObject{{"executionSuccessful": true, "toolExecutionNotifications": unplaced}}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(jsonObject{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []jsonObject{run}})
}

func sarifRule(id string, docs []lint.RuleDoc) jsonObject {
	rule := jsonObject{"id": id}
	if at := slices.IndexFunc(docs, func(doc lint.RuleDoc) bool { return doc.ID == id }); at >= 0 {
		doc := docs[at]
		rule["shortDescription"], rule["defaultConfiguration"] = jsonObject{"text": doc.Title}, jsonObject{"level": doc.Severity}
		rule["fullDescription"] = jsonObject{"text": model.Shorten(doc.Explanation, descriptionChars)}
		rule["help"] = jsonObject{"text": doc.Explanation, "markdown": doc.Explanation}
	}
	return rule
}

func fileURI(file string) string {
	if filepath.IsAbs(filepath.FromSlash(file)) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}).String()
	}
	return (&url.URL{Path: file}).String()
}
