// Loads the parts of the index that a query needs, and looks up terms and words in them.
document.currentScript.exported = (index, load) => {
  const count = index.factors?.length ?? 0;

  // The entries of the parts that can hold the keys from first to last.
  async function between(table, first, last) {
    const { starts, parts } = index[table];
    const wanted = parts.filter((_, at) => starts[at] <= last && !(starts[at + 1] <= first));
    const entries = await Promise.all(wanted.map((part) => load(`${table}/${part}.js`)));
    return entries.flat().filter(([key]) => first <= key && key <= last);
  }

  // The inverse document frequency of a term that a number of items hold.
  const idf = (items) => Math.log((count + 1) / (items + 0.5));

  // The numbers that a text in base64 holds as Go's signed varints: seven bits to a byte, lowest first, with the sign in the lowest bit.
  function unpack(text) {
    const numbers = [];
    let bits = 0, shift = 0;
    for (const character of atob(text)) {
      const byte = character.charCodeAt(0);
      bits |= (byte & 127) << shift;
      shift += 7;
      if (byte > 127) continue;
      numbers.push(bits & 1 ? ~(bits >> 1) : bits >> 1);
      bits = shift = 0;
    }
    return numbers;
  }

  // The items that hold a term, each with its frequency and its score. A frequency already allows
  // for its field and the field's length, so saturating it gives the server's BM25F score.
  async function postings(term) {
    const packed = unpack((await between("terms", term, term))[0]?.[1] ?? "");
    const rarity = idf(packed.length / 2);
    const found = [];
    for (let at = 0, id = 0; at < packed.length; at += 2) {
      id += packed[at];
      const frequency = Math.abs(packed[at + 1]) / index.frequencyScale;
      found.push({ id, frequency, described: packed[at + 1] > 0, score: rarity * frequency / (frequency + index.weights.k1) });
    }
    return found;
  }

  // The keys that begin with a prefix, those of the most items first.
  async function startingWith(table, prefix) {
    const entries = await between(table, prefix, prefix + "\uffff");
    const counted = ([key, value]) => [key, table === "terms" ? unpack(value).length : value];
    return entries.filter(([key]) => !key.includes(" ")).map(counted).sort((a, b) => b[1] - a[1]).map(([key]) => key);
  }

  // Whether so many edits turn one word into the other. An edit adds, removes or replaces a letter, or swaps two neighbours.
  function withinEdits(a, b, edits) {
    if (Math.abs(a.length - b.length) > edits) return false;
    if (a === b) return true;
    if (a[0] === b[0]) return withinEdits(a.slice(1), b.slice(1), edits);
    const skipping = (inA, inB) => withinEdits(a.slice(inA), b.slice(inB), edits - 1);
    return skipping(1, 0) || skipping(0, 1) || skipping(1, 1) || (a[0] === b[1] && a[1] === b[0] && skipping(2, 2));
  }

  // The words of names and descriptions that begin with a prefix, and are a few edits from a word.
  const near = async (word, edits, prefix) => (await startingWith("words", prefix)).filter((known) => withinEdits(word, known, edits));

  // Whether a word is ordinary English. A bare stem is not.
  const isEnglish = async ({ word, stem }) => word.length >= (await between("english", stem, stem))[0]?.[1];

  async function row(id) {
    const part = await load(`rows/${index.rows[Math.floor(id / index.rowsPerPart)]}.js`);
    return part[id % index.rowsPerPart];
  }

  return { postings, startingWith, near, isEnglish, row, idf };
};
