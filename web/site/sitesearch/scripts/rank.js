// Adds up each item's matches and orders the items, as the server does.
document.currentScript.exported = (index, store, parse, { matches, neighbours }) => {
  const { weights } = index;
  const nearlyAsGood = 0.9;
  const blank = (id) => ({ id, score: 0, wordScore: 0, held: 0, described: 0, pairs: 0 });

  // Gives each item the score of its best match, and returns the term's weighted IDF. Neighbouring words are no term.
  function addTerm(totals, weight, found, term) {
    const most = (kind) => Math.max(0, ...found.filter((match) => match[kind]).map((match) => match.items));
    const idf = store.idf(most("sure") || most("translation"));
    const best = new Map();
    for (const match of found) {
      // A rare variant must not outscore the word that was typed.
      const factor = weight * match.weight * Math.min(1, idf / store.idf(match.items));
      const subject = match.typed && term.subject;
      const distinctive = subject && match.postings.filter((posting) => posting.described).length <= weights.fewItems;
      for (const { id, score, described } of match.postings) {
        const before = best.get(id) ?? { score: 0 };
        best.set(id, {
          score: Math.max(before.score, factor * score), held: before.held || match.sure || match.synonym, described: before.described || described,
        });
        if (!totals.has(id)) totals.set(id, blank(id));
        totals.get(id).describesSubject ||= subject && described;
        totals.get(id).distinctive ||= distinctive && described;
      }
    }
    for (const [id, { score, held, described }] of best) {
      const total = totals.get(id);
      total.score += score;
      if (term) total.wordScore += score;
      else total.pairs++;
      if (term && held) total.held += weight * idf;
      if (term && described) total.described += weight * idf;
    }
    return weight * idf;
  }

  // Tells whether an item is a sure match, and whether it is at least close. The index does not tell a name from a description, nor
  // which words follow each other in a body. So any distinctive word of either is close, and a body alone is never sure.
  function judge({ wordScore, held, described, pairs, describesSubject, distinctive }, terms, queryWeight) {
    const verbatim = pairs >= terms.length - 1;
    const penalty = verbatim ? 0 : (weights.undescribed * (1 - described / queryWeight)) / terms.length;
    const specificity = weights.specificity * Math.log(Math.min(queryWeight, weights.maxSpecificity));
    const evidence = wordScore / queryWeight + specificity - penalty - weights.sizePenalty;
    return {
      sure: describesSubject && evidence >= weights.strong,
      close: distinctive || described === queryWeight || (held > 0 && (described > 0 || verbatim) && evidence >= weights.plausible),
    };
  }

  // Shows one hit for each set of copies: the best one, or one nearly as good that Claude Code is more likely to load.
  function fold(hits) {
    const shown = new Map();
    for (const hit of hits) {
      const first = hit.id - index.folds[hit.id];
      const best = shown.get(first);
      if (!best) {
        shown.set(first, { ...hit, copies: 0 });
        continue;
      }
      best.copies++;
      if (hit.id < best.id && hit.score >= nearlyAsGood * best.score) best.id = hit.id;
    }
    return [...shown.values()];
  }

  return async (text) => {
    const { name, terms } = parse(text);
    if (terms.length === 0) return { hits: [], stems: new Set() };
    const [named, found, together] = await Promise.all([
      store.postings(name),
      Promise.all(terms.map(matches)),
      Promise.all(terms.map((term, at) => (at > 0 && !term.cjk ? neighbours(terms[at - 1], term) : []))),
    ]);
    const totals = new Map(named.map(({ id }) => [id, blank(id)]));
    const queryWeight = terms.reduce((sum, term, at) => sum + addTerm(totals, term.weight, found[at], term), 0);
    for (const pairs of together) addTerm(totals, weights.neighbours, pairs);

    const bonus = new Map(named.map(({ id, frequency }) => [id, frequency]));
    const best = [...totals.values()].reduce((most, { score }) => Math.max(most, score), 0);
    const hits = [...totals.values()]
      .filter(({ id, score, held }) => bonus.has(id) || held === queryWeight || score >= weights.listed * best)
      .map((total) => ({ ...total, ...judge(total, terms, queryWeight) }))
      .map(({ id, score, sure, close }) => ({
        id, aside: id >= index.firstAside, sure: bonus.has(id) || sure, close,
        score: (index.factors[id] / 100) * (score / (score + queryWeight)) + (bonus.get(id) ?? 0),
      }))
      .sort((a, b) => a.aside - b.aside || b.score - a.score || a.id - b.id);
    return {
      hits: fold(hits), stems: new Set(found.flat().flatMap((match) => match.stems)),
      sure: hits.some((hit) => hit.sure && !hit.aside), close: hits.some((hit) => hit.sure || hit.close),
      corrections: terms.map(({ word }, at) => ({ typed: word, searched: found[at].map((match) => match.guess).filter(Boolean) }))
        .filter(({ searched }) => searched.length > 0),
    };
  };
};
