package overlap

import (
	"slices"

	"github.com/skillatlas/skillatlas/index/model"
)

// readBytes is how many bytes of an item's body or description are tokenized.
const readBytes = 4096

// textProfile holds the word counts and other facts that can be computed from one item's text alone. It is cached, so it
// must not keep the memory of that text alive.
type textProfile struct {
	name termVector
	// wholeName is the hash of the item's name without any prefix. It is hashed like a hyphenated word in a body, so that
	// mentions of the name can be found.
	wholeName stemHash
	// listing holds the terms of the item's name, and of the part of the description that says what the item is for.
	listing termVector
	// disclaimed is the part of the description that says what the item is not for, in lower case.
	disclaimed string
	// quotes holds one term for each phrase that the description quotes where it says what the item is for.
	quotes termVector
	// isAlias is true if the description says that the item is another name for an item.
	isAlias bool

	body      termVector
	outline   termVector
	compounds []stemHash
}

func (params *Parameters) buildTextProfile(it *model.Item) *textProfile {
	p := params.profileNameAndDescription(it)
	p.body, p.outline, p.compounds = frequentTerms(it.Body), headingStructureFingerprint(it.Body), hashHyphenatedWords(it.Body)
	return p
}

func truncateForTokenizing(s string) string { return s[:min(len(s), readBytes)] }

// profileNameAndDescription counts the words of an item's name and description, and ignores the body.
func (params *Parameters) profileNameAndDescription(it *model.Item) *textProfile {
	claimed, disclaimed := splitPurposeFromExclusions(truncateForTokenizing(it.Listing()))
	name := toVector(extractWeightedTerms(nameWithoutPluginPrefix(it)))
	alias := aliasOpening(claimed)
	terms := extractWeightedTerms(aliasWords.ReplaceAllString(alias, "") + claimed[len(alias):])
	for i := range terms {
		terms[i].weight /= 1 + float32(i)/float32(params.HalfWeightPosition)
	}
	for _, w := range name {
		terms = append(terms, weightedTerm{w.term, float32(params.NameWeight) * min(w.weight, 1)})
	}
	return &textProfile{name: name, wholeName: stemHash(hashStrings(lowerCaseBareName(it))), listing: slices.Clone(toVector(terms)),
		disclaimed: disclaimed, quotes: hashQuotedPhrases(claimed), isAlias: alias != ""}
}
