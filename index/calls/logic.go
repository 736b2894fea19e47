package calls

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// polarity is what the negations of a clause do to its name.
type polarity uint8

const (
	positive polarity = iota
	banned            // "never launch x"
	insisted          // "do not forget to launch x"
	unclear           // "do not launch x unless asked"
)

func (c *clause) polarity() polarity {
	if strings.Contains(c.before, "❌") {
		return banned
	}
	found := positive
	if !c.verbFollows() {
		found = c.polarityBefore()
	}
	if found == positive {
		found = c.polarityAfter()
	}
	if found == banned && c.hasException() {
		return unclear
	}
	return found
}

// polarityBefore reads an English or Chinese negation, which stands before the name.
func (c *clause) polarityBefore() polarity {
	words := c.words
	// In "Never, for any reason, launch x", the negation stands apart from its clause.
	if parts := strings.Split(c.before, ","); len(parts) > 2 {
		if opening := wordsOf(parts[len(parts)-3]); len(opening) > 0 && isBan(opening) {
			words = slices.Concat(opening, words)
		}
	}
	at := slices.IndexFunc(words, func(word string) bool { return classOf(word).has(negation | omission) })
	if at < 0 {
		if last := c.governor; last > 0 && slices.Contains([]string{"instead of", "rather than"}, words[last-1]+" "+words[last]) {
			return banned
		}
		return positive
	}
	first, between := words[at], words[at+1:]
	if isUnspaced(first) {
		return chinesePolarity(strings.Join(words[at:], ""), classesOf(words).has(condition))
	}
	// The name depends on the word own, which follows prior.
	var own, prior string
	if governor := c.governor + len(words) - len(c.words); governor >= at {
		own, prior = words[governor], words[max(governor-1, at)]
	}
	isVerb := (classOf(own) | inflectedVerb(own)).has(anyVerb)
	switch {
	case classesOf(words[:at]).has(condition): // "if it is not there run x"
		return unclear
	case own == first || len(between) == 0:
		return banned
	case classOf(first).has(omission) && (prior != first || !strings.HasSuffix(own, "ing")): // "without delay run x"
		return positive
	case classesOf(between).has(omission | reversal):
		if classOf(own).has(omission) || isVerb && (classOf(prior).has(omission) || slices.Contains([]string{"to", "have", "you"}, prior)) {
			return insisted
		}
		return unclear
	case first == "no" && between[0] != "need" && between[0] != "longer": // "with no arguments run x"
		return positive
	case classesOf(between).has(condition), slices.Contains(between, "that"), slices.Contains(between, "and") && own != between[0],
		isVerb && prior != first && !slices.Contains([]string{"to", "or", "ever", "longer", "be"}, prior) && !strings.HasSuffix(prior, "ly"):
		return unclear // the name may be in another clause
	}
	return banned
}

// chinesePolarity reads the text from the word that holds a negation as far as the name.
func chinesePolarity(text string, conditional bool) polarity {
	switch classes := classOf(text); {
	case classes.has(negation) && classes.has(omission|reversal):
		return insisted
	case conditional || strings.ContainsAny(text, "时并而就"): // the name may be in another clause
		return unclear
	}
	return banned
}

// polarityAfter reads a negation that follows the name: "x must not be used", or a Japanese verb.
func (c *clause) polarityAfter() polarity {
	words := c.following
	if len(words) > 0 && !isUnspaced(words[0]) && classOf(words[0]).has(kindNoun) {
		words = words[1:]
	}
	switch {
	case len(words) == 0:
		return positive
	case c.verbFollows() || strings.Contains(head(strings.Join(words, ""), len("サブエージェントは")), "は"):
		return japanesePolarity(strings.Join(words, ""))
	case c.governor >= 0 || len(words) < 2:
		return positive
	}
	words = words[:min(len(words), 4)] // as many as in "must not be used"
	passive := slices.ContainsFunc(words, func(word string) bool {
		return word == "needed" || word == "run" || strings.HasSuffix(word, "ed") && inflectedVerb(word) != 0
	})
	if passive && classesOf(words).has(negation) {
		return banned
	}
	return positive
}

// japanesePolarity reads the first verb after a name. Those that follow a comma or a "-te" form have other objects.
func japanesePolarity(text string) polarity {
	text, _, _ = strings.Cut(text, "、")
	for _, joint := range []string{"して", "って", "んで"} {
		if verb, rest, found := strings.Cut(text, joint); found && !strings.HasPrefix(rest, "は") && !strings.HasPrefix(rest, "い") {
			text = verb
		}
	}
	switch classes := classOf(text); {
	case classes.has(reversal), classes.has(negation) && classes.has(omission):
		return insisted
	case classes.has(negation | omission):
		return banned
	}
	return positive
}

// hasException reports whether a ban holds only at times, as in "skip x if it has run".
func (c *clause) hasException() bool {
	words := wordsOf(c.after)
	return classesOf(words).has(reversal) || classesOf(c.words).has(omission) && classesOf(words).has(condition)
}

// isBan reports whether some words forbid whatever follows them, as "You must not" does.
func isBan(words []string) bool {
	for len(words) > 0 {
		last := classOf(words[len(words)-1])
		if last.has(negation) {
			short := len(words) <= titleWords && (!isUnspaced(words[len(words)-1]) || utf8.RuneCountInString(words[len(words)-1]) <= titleWords)
			return short && !classesOf(words).has(condition|reversal|omission)
		}
		if word := words[len(words)-1]; !last.has(anyVerb|determiner|kindNoun) && word != "do" && word != "of" && word != "following" {
			break
		}
		words = words[:len(words)-1]
	}
	return false
}

// namesCallers reports whether some words introduce those who call the item: "Used by", "You are invoked in two ways".
func namesCallers(words []string) bool {
	if classesOf(words).has(condition) { // "when you are invoked" introduces the item's own steps
		return false
	}
	for i, word := range words {
		if classOf(word).has(callers) && (isUnspaced(word) || len(words) <= 2) {
			return true
		}
		participle := word == "started" || strings.HasSuffix(word, "ed") && inflectedVerb(word).has(launchVerb|useVerb)
		agentFollows := i+1 < len(words) && (words[i+1] == "by" || words[i+1] == "from")
		if participle && (i == 0 && agentFollows || i > 1 && slices.Contains([]string{"you", "this", "it"}, words[0]) &&
			slices.Contains([]string{"are", "is", "be"}, words[i-1]) && (agentFollows || words[0] == "you" || slices.Contains(words, "ways"))) {
			return true
		}
	}
	return false
}

// isDefinition reports whether the name stands in the explanation of a term.
func (c *clause) isDefinition() bool {
	return strings.Contains(c.before, "** = ") || classesOf(wordsOf(c.before)).has(defining)
}

// byLogic decides what follows from a text whatever its other words are. It returns false where nothing does.
func byLogic(found signals) (decision, bool) {
	switch {
	case found.has(forbidden):
		return decision{mention, true, "forbidden"}, true
	case found.has(amongCallers):
		return decision{mention, true, "one of its callers"}, true
	case found.has(inDefinition):
		return decision{mention, true, "in a definition"}, true
	case found.has(underExample):
		return decision{mention, true, "in an example"}, true
	case found.has(callSyntax) && !found.any(negated, givenAsExample, offered, pointsAway, narrated, referredTo, inStatement, inDescription,
		inListedFile, underRelated, underOnward, forAnotherJob, cited):
		return decision{call, true, "call syntax"}, true
	}
	return decision{}, false
}
