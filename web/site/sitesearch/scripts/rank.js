// Adds up each item's matches and orders the items, as the server does.
document.currentScript.exported = (index, store, parse, { matches, neighbours }) => {
  const { weights } = index;
  // If no hit holds this share of the query's weight, the reader is told that none is close.
  const closeShare = 0.5;
  const nearlyAsGood = 0.9;

  // Gives each item the score of its best match, and returns the term's weighted IDF.
  function addTerm(totals, weight, found, counted) {
    const idf = store.idf(Math.max(0, ...found.filter((match) => match.sure).map((match) => match.items)));
    const best = new Map();
    const held = new Set();
    for (const match of found) {
      // A rare variant must not outscore the word that was typed.
      const factor = weight * match.weight * Math.min(1, idf / store.idf(match.items));
      for (const { id, score } of match.postings) {
        best.set(id, Math.max(best.get(id) ?? 0, factor * score));
        if (counted && (match.sure || match.synonym)) held.add(id);
      }
    }
    for (const [id, score] of best) {
      const total = totals.get(id) ?? { id, score: 0, held: 0 };
      totals.set(id, { id, score: total.score + score, held: total.held + (held.has(id) ? weight * idf : 0) });
    }
    return weight * idf;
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
    if (terms.length === 0) return { hits: [], stems: new Set(), close: false };
    const [named, found, together] = await Promise.all([
      store.postings(name),
      Promise.all(terms.map(matches)),
      Promise.all(terms.map((term, at) => (at > 0 && !term.cjk ? neighbours(terms[at - 1], term) : []))),
    ]);
    const totals = new Map(named.map(({ id }) => [id, { id, score: 0, held: 0 }]));
    const queryWeight = terms.reduce((sum, term, at) => sum + addTerm(totals, term.weight, found[at], true), 0);
    for (const pairs of together) addTerm(totals, weights.neighbours, pairs, false);

    const bonus = new Map(named.map(({ id, frequency }) => [id, frequency]));
    const best = [...totals.values()].reduce((most, { score }) => Math.max(most, score), 0);
    const hits = [...totals.values()]
      .filter(({ id, score, held }) => bonus.has(id) || held === queryWeight || score >= weights.listed * best)
      .map(({ id, score, held }) => ({
        id, aside: id >= index.firstAside, close: bonus.has(id) || held >= closeShare * queryWeight,
        score: (index.factors[id] / 100) * (score / (score + queryWeight)) + (bonus.get(id) ?? 0),
      }))
      .sort((a, b) => a.aside - b.aside || b.score - a.score || a.id - b.id);
    return { hits: fold(hits), stems: new Set(found.flat().flatMap((match) => match.stems)), close: hits.some((hit) => hit.close) };
  };
};
