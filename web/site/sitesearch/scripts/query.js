// Turns a query into terms, each with the spellings and synonyms that match it, as the server does.
document.currentScript.exported = ({ rules, weights }, { tokens, stem }) => {
  const fillers = new Set(rules.fillers);
  const verbs = new Set(rules.verbs);
  const listed = new Set(rules.equivalents.map((equivalent) => equivalent.from[0]));
  const isPair = (word) => word.cjk && [...word.word].length === 2;

  function termOf(word) {
    const filler = fillers.has(word.stem);
    const term = { ...word, weight: 1, variants: [{ stems: [word.stem] }], inLexicon: filler || listed.has(word.stem) };
    term.subject = !filler && !verbs.has(word.stem);
    if (isPair(word)) term.weight = weights.pair;
    if (filler) term.weight = weights.filler;
    add(term, word.parts.filter((part) => !part.stop).map((part) => part.stem));
    if (/.js$/.test(word.word)) add(term, [stem(word.word.slice(0, -2)), "js"]);
    return term;
  }

  function add(term, stems, synonym = false) {
    if (stems.length > 0 && !term.variants.some((known) => String(known.stems) === String(stems))) term.variants.push({ stems, synonym });
  }

  // Lets "front end" find "frontend".
  function addCompounds(terms) {
    terms.slice(1).forEach((second, at) => {
      const first = terms[at];
      if (first.stop || first.cjk || second.cjk || second.word.length < 2) return;
      for (const term of [first, second]) add(term, [stem(first.word + second.word)]);
    });
  }

  function addEquivalents(terms) {
    terms.forEach((_, at) => {
      for (const { from, to, synonym } of rules.equivalents) {
        if (!from.every((wanted, offset) => terms[at + offset]?.stem === wanted)) continue;
        for (const term of terms.slice(at, at + from.length)) add(term, to, synonym);
      }
    });
  }

  // Chinese and Japanese words of similar meaning often share a character, so each character is a weak term too.
  function characters(terms) {
    return terms.filter(isPair).flatMap((pair) => [...pair.word]).map((word) => (
      { word, stem: word, cjk: true, weight: weights.character, variants: [{ stems: [word] }] }
    ));
  }

  // Lets a translated word answer for its single characters, and for a pair that only joins it to the next translated word.
  function shareTranslations(terms) {
    const translations = (term) => term.variants.filter(({ stems, synonym }) => synonym && stems[0] < "\u2e80");
    const translated = terms.filter((term) => term.cjk && translations(term).length > 0);
    const holding = (character) => translated.filter(({ word }) => word.includes(character));
    for (const term of terms.filter((each) => each.cjk && !translated.includes(each))) {
      const holders = [...term.word].map(holding);
      if (holders.some((words) => words.length === 0)) continue;
      for (const { stems } of holders[0].flatMap(translations)) add(term, stems, true);
    }
  }

  return (text) => {
    const all = tokens(text).map(termOf);
    const last = all.at(-1);
    if (last) Object.assign(last, { unfinished: last.end === text.length, follows: all.slice(0, -1).findLast((term) => !term.stop)?.stem });
    addCompounds(all);
    addEquivalents(all);
    const meant = all.some((term) => !term.stop) ? all.filter((term) => !term.stop) : all;
    const terms = [...meant, ...characters(meant)];
    shareTranslations(terms);
    return {
      name: "=" + all.map((term) => term.word).join(""),
      terms: terms.filter((term, at) => at === terms.findIndex((other) => other.stem === term.stem)),
    };
  };
};
