// Splits text into words and stems them, as the package index/text does. A test in e2e checks that the two agree.
document.currentScript.exported = (rules, porter2) => {
  const cjk = String.raw`(?![\u1100-\u11ff])[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ーｰ]`;
  const character = new RegExp(String.raw`${cjk}[\u3099\u309a\uff9e\uff9f]?`, "gu");
  const inWord = String.raw`(?:(?!${cjk}|\p{Variation_Selector})[\p{L}\p{Nd}\p{M}])`;
  const word = new RegExp([
    `((?:${character.source})+)`,
    String.raw`[A-Za-z](?:\+\+|#(?![A-Za-z0-9]))`,
    String.raw`\.[Nn][Ee][Tt](?!${inWord})`,
    String.raw`[\p{L}\p{Nd}]${inWord}*`,
  ].join("|"), "gu");
  const camelJoint = /(?<=\p{Ll})(?=\p{Lu})|(?<=.)(?=\p{Lu}\p{Ll})(?!.s$)/u;
  const longestWord = 64;
  const stopWords = new Set(rules.stop);

  // Lower-case each letter on its own, as Go does. On a whole string, JavaScript treats a final sigma and a dotted I differently.
  const fold = (text) => Array.from(text.normalize("NFKC"), (letter) => [...letter.toLowerCase()][0]).join("");

  function stem(folded) {
    if (folded.length > longestWord) return folded;
    if (folded.length > 2 && !/[aeiouy]|ss$/.test(folded)) return folded.replace(/s$/, "");
    return rules.protected.find((root) => folded.startsWith(root)) ?? porter2.stem(folded);
  }

  function plain(written, start) {
    const folded = fold(written);
    return { word: folded, stem: stem(folded), stop: stopWords.has(folded), start, end: start + written.length, parts: [] };
  }

  function pairs(run, start) {
    const characters = [...run.matchAll(character)];
    return characters.slice(0, Math.max(1, characters.length - 1)).map((first, at) => {
      const written = first[0] + (characters[at + 1]?.[0] ?? "");
      const pair = written.length > 2 || /[\uf000-\uffff]/.test(written) ? fold(written) : written;
      const from = start + first.index;
      const stop = pair !== "目的" && /^[的を]|[的を]$/.test(pair);
      return { word: pair, stem: pair, stop, start: from, end: from + written.length, parts: [], cjk: true };
    });
  }

  function tokens(text) {
    return [...text.matchAll(word)].flatMap((found) => {
      if (found[1]) return pairs(found[0], found.index);
      const pieces = found[0].length > longestWord ? [] : found[0].split(camelJoint);
      return { ...plain(found[0], found.index), parts: pieces.length > 1 ? pieces.map((piece) => plain(piece, found.index)) : [] };
    });
  }

  return { tokens, stem };
};
