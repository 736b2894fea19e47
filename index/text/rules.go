package text

import (
	"maps"
	"slices"
)

// Rules holds the word lists that the catalogue's JavaScript needs to tokenize a query as this package does.
type Rules struct {
	Stop []string `json:"stop"`
	// Fillers are the stems of query words that name no subject, such as "want".
	Fillers []string `json:"fillers"`
	// Verbs are the stems of the verbs that fit any subject, such as "create".
	Verbs []string `json:"verbs"`
	// Protected holds prefixes that are used as the stem of any word that starts with them.
	Protected   []string     `json:"protected"`
	Equivalents []Equivalent `json:"equivalents"`
}

// Equivalent says that the stems From may also be written as the stems To.
type Equivalent struct {
	From    []string `json:"from"`
	To      []string `json:"to"`
	Synonym bool     `json:"synonym,omitempty"`
}

// BuiltInRules gives the lists in a fixed order. Callers must not change them.
func BuiltInRules() Rules {
	rules := Rules{
		Stop: slices.Sorted(maps.Keys(stopWords)), Fillers: slices.Sorted(maps.Keys(requestFillers())), Protected: protectedStems,
		Verbs: slices.Sorted(maps.Keys(generalVerbs())),
	}
	for _, first := range slices.Sorted(maps.Keys(builtIn())) {
		for _, e := range builtIn()[first] {
			rules.Equivalents = append(rules.Equivalents, Equivalent{e.from, e.to, e.synonym})
		}
	}
	return rules
}
