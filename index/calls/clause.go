package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/resolve"
)

// clause is the grammar around one name.
type clause struct {
	before, after string   // the rest of its sentence
	opening       string   // all that precedes it in its block
	rest          string   // all that follows it in its block
	words         []string // of its own clause, as far as the name
	following     []string // and after it
	// governor is the index in words of the word that the name depends on, such as its verb. Articles and other names are
	// skipped. It is -1 if there is none.
	governor int
	noun     class // "agent" or "skill" beside it
	listed   class // the same, at the head of its list
	// opens is true where only a label or other names stand before it in its sentence.
	opens  bool
	quoted bool
	// labelled is true after "Skill:" and the like.
	labelled bool
}

const markup = "`*_[]\"'“”「」@/ "

func (s *scanner) clauseOf(at span) *clause {
	before, after := s.around(at)
	// The address of a link stands where its text does.
	if link, ok := strings.CutSuffix(before, "]("); ok {
		before = link[:max(strings.LastIndexByte(link, '['), 0)]
	}
	// A code span may hold arguments after the name.
	inSpan := strings.Count(before, "`")%2 == 1
	if end := strings.IndexByte(after, '`'); end >= 0 && inSpan {
		after = after[end:]
	}
	opening := withoutBrackets(before)
	c := &clause{before: lastSentence(opening), opening: opening, rest: after, after: firstSentence(after), quoted: inQuotation(before)}
	// A code span that holds a sentence is a message.
	c.quoted = c.quoted || inSpan && strings.Count(strings.TrimSpace(before[strings.LastIndexByte(before, '`'):]), " ") > 2
	own := s.withoutList(c.before)
	// In "Run the skill: x", the colon does not start a new clause.
	if label, found := strings.CutSuffix(strings.TrimRight(own, markup), ":"); found &&
		classesOf(wordsOf(tail(label, len("subagent tool**")))).has(kindNoun) {
		own, c.labelled = label, true
	}
	c.words, c.following = wordsOf(lastClause(own)), wordsOf(firstClause(c.after))
	c.governor = len(c.words) - 1
	for c.governor >= 0 && s.isPartOfObject(c.words[c.governor]) {
		c.governor--
	}
	if last := len(c.words) - 1; last >= 0 && !strings.Contains(tail(c.before, 4), ",") {
		c.noun = classOf(tail(c.words[last], len("エージェント"))) & kindNoun
	}
	if rest := strings.TrimLeft(c.after, markup); len(c.following) > 0 && rest != "" && (isWordByte(rest[0]) || isUnspaced(rest)) {
		c.noun = cmp.Or(openingNoun(c.following[0]), c.noun)
	}
	c.opens = c.governor < 0 && !c.verbFollows() && strings.Count(c.before, "(") <= strings.Count(c.before, ")")
	return c
}

// openingNoun returns the kind that a word names. In a run of Chinese, one that comes later belongs to another phrase.
func openingNoun(word string) class {
	if strings.Contains(head(word, len("サブエージェント")), "エージェント") {
		return agentNoun
	}
	return classOf(head(word, len("这个智能体"))) & kindNoun
}

// joints are what stands between two names that share a verb.
var joints = []string{
	" then", " and", " or", " nor", " followed by", " alongside", " plus", ",", "、", "+", "&", "→", "->", "和", "或", "与", "と", "や",
}

// withoutList drops the names that end a text, so that each of "a, b and c", or of "the a agent, then the b skill", has the same verb.
func (s *scanner) withoutList(text string) string {
	for {
		joined := withoutEndings(strings.TrimRight(text, markup), " the")
		rest := withoutEndings(joined, joints...)
		if rest == joined {
			return text
		}
		rest = withoutEndings(rest, " agent", " subagent", " skill", " command", "技能", "代理", "智能体", "スキル", "エージェント")
		start := strings.LastIndexFunc(rest, func(r rune) bool { return r > 127 || byteClass[r] == 0 || r == '/' })
		name := strings.TrimLeftFunc(rest[max(start, 0):], func(r rune) bool { return r > 127 || !isWordByte(byte(r)) })
		if s.names.lookup(name[strings.LastIndexByte(name, ':')+1:]) == 0 && s.names.lookup(name) == 0 || englishWords[name] != 0 {
			return text
		}
		text = rest[:len(rest)-len(name)]
	}
}

// withoutEndings drops each ending in turn, together with the markup before it.
func withoutEndings(text string, endings ...string) string {
	for _, ending := range endings {
		if rest, found := strings.CutSuffix(text, ending); found {
			text = strings.TrimRight(rest, markup)
		}
	}
	return text
}

// isPartOfObject reports whether a word can stand between a verb and the name that is its object.
func (s *scanner) isPartOfObject(word string) bool {
	classes := classOf(word)
	if classes.has(anyVerb) {
		return false
	}
	return classes.has(determiner|kindNoun) || word == "tool" || word == "also" || word == "and" || word == "or" || word[0] <= '9' ||
		s.names.lookup(word) != 0
}

func (c *clause) signals() (found signals) {
	own, sentence := classesOf(c.words), classesOf(wordsOf(c.before))
	verb, isNarrated := c.verb()
	var governor class
	if c.governor >= 0 {
		governor = classOf(c.words[c.governor])
	}
	polarity := c.polarity()
	if polarity == insisted { // "do not go on until you have run x", "never skip x"
		verb, isNarrated = cmp.Or(verb, useVerb), false
	}
	order := isImperative(c.words) || slices.Contains(c.words, "must")
	next := classesOf(c.following)
	itself := verb != 0 && isNarrated && c.isOwnAction()
	found.addIf(itself, ownAction)
	isNarrated = isNarrated && !itself
	found.addIf(verb == 0 && !order && c.governor >= 0 && (own.has(auxiliary) || classOf(c.words[0]).has(determiner)), inStatement)
	found.addIf(c.labelled && c.governor < 0, isField)
	found.addIf(c.noun != 0, besideKind)
	found.addIf(verb.has(launchVerb), launched)
	found.addIf(verb != 0 && !verb.has(launchVerb), used)
	found.addIf(verb != 0 && (isNarrated || sentence.has(suggestion) && slices.Contains(c.words[:max(c.governor, 0)], "to")), narrated)
	found.addIf(verb == 0 && (governor.has(instrument) && (order || c.governor == 0) || order && c.governor == 0 && c.noun != 0), handedWork)
	found.addIf(verb == 0 && governor.has(instrument) && !order && c.governor > 0, narrated)
	found.addIf(verb == 0 && governor.has(preposition), referredTo)
	found.addIf(verb == 0 && c.isSubject(), isSubject)
	found.addIf(polarity == banned, forbidden)
	found.addIf(polarity == unclear, negated)
	found.addIf((verb == 0 || isNarrated) && c.isDefinition(), inDefinition)
	found.addIf(namesCallers(c.words) && governor.has(preposition), amongCallers)
	found.addIf(c.isOffered() || c.verbFollows() && next.has(suggestion), offered)
	found.addIf((sentence|classesOf(wordsOf(c.after))).has(alternative) &&
		!strings.Contains(strings.ToLower(c.before+c.after), "instead of"), pointsAway)
	found.addIf(c.governor >= 0 && c.words[c.governor] == "use" && c.isAdvice(), forAnotherJob)
	found.addIf(c.quoted, quoted)
	found.addIf(strings.Count(c.before, "(") > strings.Count(c.before, ")"), inBrackets)
	found.addIf(sentence.has(example), givenAsExample)
	return found
}

// isAdvice reports whether a sentence says which job a name is good for: "For tags, use x", "Or use x", "Use x when:".
func (c *clause) isAdvice() bool {
	first := append(wordsOf(c.before), "")[0]
	return c.noun != agentNoun && (first == "for" || first == "or" || strings.HasSuffix(strings.TrimRight(c.after, markup), "when:"))
}

// isOffered reports whether the sentence leaves the act to a person. A new step, or an order after a condition, is not a part of
// what went before, unless it is a slash command, which the person may type.
func (c *clause) isOffered() bool {
	text := c.before
	for _, mark := range []string{", then ", "; "} {
		if at := strings.LastIndex(text, mark); at >= 0 {
			text = text[at:]
		}
	}
	words := wordsOf(text)
	_, rest, found := strings.Cut(text, ", ")
	if found && len(words) > 0 && classOf(words[0]).has(condition) && !strings.HasSuffix(text, "/") {
		words = wordsOf(rest)
	}
	return classesOf(words).has(suggestion)
}

// verb returns the class of the verb whose object the name is. narrated is true if the verb describes an action and does not
// order one.
func (c *clause) verb() (verb class, narrated bool) {
	if c.verbFollows() {
		rest := strings.Join(c.following, "")
		return classesOf(c.following) & anyVerb, strings.Contains(rest, "され") || strings.Contains(rest, "した")
	}
	at := c.governor
	if at < 0 {
		return 0, false
	}
	if classOf(c.words[at]).has(instrument) {
		// "Delegate the reading to x", "use the Task tool with x".
		at = slices.IndexFunc(c.words[:at], func(word string) bool { return (classOf(word) | inflectedVerb(word)).has(launchVerb) })
		if at < 0 && slices.Contains(c.words, "tool") {
			return launchVerb, false
		} else if at < 0 {
			return 0, false
		}
	}
	// An adjective may stand between the article and the name.
	if at > 1 && classOf(c.words[at]) == 0 && classOf(c.words[at-1]).has(determiner) && inflectedVerb(c.words[at]) == 0 {
		at -= 2
	}
	// In "apply the house style and the x skill", the verb has two objects.
	secondObject := at == c.governor && c.noun != 0 && classOf(c.words[at]) == 0 && slices.Contains(c.words[at:], "and")
	if secondObject && classOf(c.words[0]).has(anyVerb) {
		at = 0
	}
	word := c.words[at]
	verb = classOf(word) & anyVerb
	if verb == 0 {
		return inflectedVerb(word), true
	}
	if isUnspaced(word) {
		return verb, classOf(word).has(preposition) || strings.Contains(word, "如何")
	}
	return verb, at > 0 && !isOrderAfter(c.words[:at])
}

// isOrderAfter reports whether an uninflected verb is an order when it follows these words of its clause.
func isOrderAfter(words []string) bool {
	last := words[len(words)-1]
	switch last {
	case "you": // but not "after you run x"
		return len(words) == 1 || !classOf(words[len(words)-2]).has(preposition|condition)
	case "to": // but not "the hook is there to run x", or "how to run x"
		return isImperative(words) && !slices.Contains(words, "how") || words[0] == "you"
	case "will":
		return words[0] == "you" || words[0] == "this" || words[0] == "i"
	}
	return isConnective(last) || classOf(last).has(negation) || classOf(words[0]).has(preposition) && !classOf(last).has(auxiliary)
}

// verbFollows reports whether a Japanese particle makes the name an object.
func (c *clause) verbFollows() bool {
	if len(c.following) == 0 {
		return false
	}
	rest := c.following[0]
	for _, noun := range []string{"サブ", "エージェント", "スキル", "コマンド"} {
		rest = strings.TrimPrefix(rest, noun)
	}
	if rest == "" && len(c.following) > 1 {
		rest = c.following[1]
	}
	return rest != "" && strings.Contains("をにへで", head(rest, len("を")))
}

func isConnective(word string) bool {
	return classOf(word).has(connective) || strings.HasSuffix(word, "ly")
}

// isImperative reports whether a clause opens like an English order: with an uninflected word that is not an article,
// preposition or auxiliary.
func isImperative(words []string) bool {
	for len(words) > 0 && isConnective(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || isUnspaced(words[0]) {
		return false
	}
	first := words[0]
	if classOf(first).has(anyVerb) {
		return true
	}
	inflected := strings.HasSuffix(first, "s") && !strings.HasSuffix(first, "ss") || strings.HasSuffix(first, "ed") &&
		!strings.HasSuffix(first, "eed") || strings.HasSuffix(first, "ing")
	return !inflected && !classOf(first).has(determiner|preposition|instrument|auxiliary|kindNoun) && !classesOf(words).has(auxiliary)
}

// isSubject reports whether a verb follows the name, as in "the x agent writes".
func (c *clause) isSubject() bool {
	words := c.following
	if len(words) > 0 && classOf(words[0]).has(kindNoun) {
		words = words[1:]
	}
	return len(words) > 0 && (classOf(words[0]).has(auxiliary) || strings.HasSuffix(words[0], "s") && classOf(words[0]) == 0)
}

// kindMeant narrows the namespaces of a name by the words around it.
func (c *clause) kindMeant(in resolve.Namespaces) resolve.Namespaces {
	verb, _ := c.verb()
	switch {
	case c.noun == agentNoun, c.listed == agentNoun && in&agents != 0, in == 0 &&
		(slices.Contains(c.words, "agent") || slices.Contains(c.words, "task")):
		return agents
	case c.noun == skillNoun, in == 0, !verb.has(launchVerb) && in&skills != 0:
		return skills
	}
	return in
}

// statesKind reports whether the clause says that a name is one agent or skill.
// An unmarked word may describe one instead, as in "a read-only agent".
func (c *clause) statesKind(bare bool) bool {
	last := len(c.words) - 1
	article := ""
	if last >= 0 {
		article = c.words[last]
	}
	if article == "a" || article == "an" || bare && article != "the" {
		return false
	}
	if tool := slices.Index(c.words, "tool"); tool > 0 && (c.words[tool-1] == "task" || classOf(c.words[tool-1]).has(kindNoun)) {
		return !bare || c.noun != 0
	}
	// "Command" may mean a shell command, and a plural such as "review agents" names a role and not an item.
	vague := func(word string) bool {
		return strings.HasSuffix(word, "s") || strings.Contains(word, "command") || strings.Contains(word, "命令") || strings.Contains(word, "コマンド")
	}
	beside := slices.Concat(c.words[max(last, 0):], c.following[:min(1, len(c.following))])
	return c.noun != 0 && slices.ContainsFunc(beside, func(word string) bool { return classOf(word).has(kindNoun) && !vague(word) })
}

// isOwnAction reports whether a verb such as "runs" has no subject, or has the item itself as its subject.
func (c *clause) isOwnAction() bool {
	at := slices.IndexFunc(c.words, func(word string) bool { return strings.HasSuffix(word, "s") && inflectedVerb(word) != 0 })
	return at == 0 && !strings.ContainsAny(c.before, ",(") || at > 0 && (c.words[0] == "this" || c.words[0] == "it")
}

// isConditioned reports whether "when" or "if" comes soon after the name.
func (c *clause) isConditioned() bool {
	return slices.ContainsFunc(wordsOf(head(c.rest, reach/6)), func(word string) bool { return word == "when" || word == "if" })
}
