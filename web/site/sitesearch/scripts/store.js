/* global MiniSearch */
// Loads the parts of the index that a query needs, and hands them to MiniSearch.
document.currentScript.exported = (index, load) => {
  const count = index.factors?.length ?? 0;

  // The entries of the parts that can hold the keys from first to last.
  async function between(table, first, last) {
    const { starts, parts } = index[table];
    const wanted = parts.filter((_, at) => starts[at] <= last && !(starts[at + 1] <= first));
    const entries = await Promise.all(wanted.map((part) => load(`${table}/${part}.js`)));
    return entries.flat().filter(([key]) => first <= key && key <= last);
  }

  // Each frequency already allows for its field and the field's length, so BM25 on it is the server's BM25F.
  function scored(term, frequencies) {
    const ids = Object.keys(frequencies);
    const k = index.weights.k1;
    return MiniSearch.loadJS({
      serializationVersion: 2, documentCount: count, nextId: count, fieldIds: { text: 0 }, averageFieldLength: [1], storedFields: {},
      documentIds: Object.fromEntries(ids.map((id) => [id, Number(id)])),
      fieldLength: Object.fromEntries(ids.map((id) => [id, [1]])),
      index: [[term, { 0: frequencies }]],
    }, { fields: ["text"], tokenize: (text) => [text], processTerm: (text) => text })
      .search(term, { bm25: { k, b: 0, d: 0 } })
      .map(({ id, score }) => ({ id, score: score / (k + 1) }));
  }

  // The items that hold a term, each with its frequency and its score.
  async function postings(term) {
    const packed = (await between("terms", term, term))[0]?.[1] ?? [];
    const frequencies = {};
    const described = new Set();
    for (let at = 0, id = 0; at < packed.length; at += 2) {
      id += packed[at];
      frequencies[id] = Math.abs(packed[at + 1]) / index.frequencyScale;
      if (packed[at + 1] > 0) described.add(id);
    }
    return scored(term, frequencies).map((hit) => ({ ...hit, frequency: frequencies[hit.id], described: described.has(hit.id) }));
  }

  // The keys that begin with a prefix, those of the most items first.
  async function startingWith(table, prefix) {
    const entries = await between(table, prefix, prefix + "\uffff");
    const items = (value) => value.length ?? value;
    return entries.filter(([key]) => !key.includes(" ")).sort((a, b) => items(b[1]) - items(a[1])).map(([key]) => key);
  }

  const spellers = new Map();

  // The words of names and descriptions that begin with a prefix, and are a few edits from a word.
  async function near(word, edits, prefix) {
    const words = await startingWith("words", prefix);
    if (!spellers.has(prefix)) {
      const speller = new MiniSearch({ fields: ["word"], tokenize: (text) => [text], processTerm: (text) => text });
      speller.addAll(words.map((known, id) => ({ id, word: known })));
      spellers.set(prefix, speller);
    }
    // MiniSearch counts two swapped letters as two edits.
    const swaps = Array.from(word.slice(1), (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
    const found = spellers.get(prefix).search({ queries: [{ queries: [word], fuzzy: edits }, { queries: swaps, fuzzy: edits - 1 }] });
    return found.map(({ id }) => id).sort((a, b) => a - b).map((id) => words[id]);
  }

  async function row(id) {
    const part = await load(`rows/${index.rows[Math.floor(id / index.rowsPerPart)]}.js`);
    return part[id % index.rowsPerPart];
  }

  const idf = (items) => Math.log((count + 1) / (items + 0.5));

  return { postings, startingWith, near, row, idf };
};
