// Finds the items that hold a term, and the words that an unfinished or mistyped term may stand for, as the server does.
document.currentScript.exported = ({ weights }, store, { stem }) => {
  const maxGuesses = 6;
  // A word counts as unfinished if a longer word that starts with it is this many times more common.
  const dominance = 8;
  // These are the lengths of word from which, or up to which, each kind of guess is made.
  const [completedFrom, correctedFrom, trustedFrom, twoEditsFrom, guessedUpTo] = [3, 4, 6, 8, 30];
  const described = (postings) => postings.filter((posting) => posting.described);

  // Finds the items in which some stems follow each other. The index has a term for each two neighbouring
  // words. Chinese, Japanese and Korean are indexed as overlapping pairs of characters, and need no such terms.
  async function inSequence(stems) {
    const paired = stems.length > 1 && stems.every((each) => each < "\u2e80");
    const terms = paired ? stems.slice(1).map((second, at) => `${stems[at]} ${second}`) : stems;
    const lists = await Promise.all(terms.map(store.postings));
    const postings = lists.sort((a, b) => a.length - b.length).reduce((kept, list) => {
      const ids = new Set(list.map(({ id }) => id));
      return kept.filter(({ id }) => ids.has(id));
    });
    return { stems, postings, items: lists[0].length, weight: 1, sure: true };
  }

  // Looks up the first few words that have a stem of their own. Each match keeps its word, to tell the reader of the guess.
  function lookUp(term, words, toStem = stem) {
    const stems = words.map((word) => toStem(word));
    const others = words.filter((_, at) => stems[at] !== term.stem && stems.indexOf(stems[at]) === at);
    return Promise.all(others.slice(0, maxGuesses).map(async (guess) => ({ ...await inSequence([toStem(guess)]), guess })));
  }

  const weigh = (found, likely) => (likely ? found : found.map((match) => ({ ...match, weight: weights.unlikely, sure: false })));

  async function corrections({ word }, unknown) {
    // A typo is seldom in the first letter, so try words with that letter first, which loads far fewer files.
    const tries = [[1, word[0]]];
    if (unknown && word.length >= trustedFrom) tries.push([1, ""]);
    if (unknown && word.length >= twoEditsFrom) tries.push([2, word[0]]);
    for (const [edits, prefix] of tries) {
      const words = await store.near(word, edits, prefix);
      if (words.length > 0) return words;
    }
    return [];
  }

  // Lets "loadtesting" find "load testing".
  async function splitCompound(word) {
    for (let at = completedFrom; at <= word.length - completedFrom; at++) {
      const match = await inSequence([stem(word.slice(0, at)), stem(word.slice(at))]);
      if (match.postings.length > 0) return [{ ...match, guess: `${word.slice(0, at)} ${word.slice(at)}` }];
    }
    return [];
  }

  // A real word is completed only to words that somewhere follow the word before it.
  async function completions({ word, follows }, real) {
    const words = await store.startingWith("words", word);
    if (!real || !follows) return words;
    const pairs = new Set(await Promise.all(words.map(async (each) => (await inSequence([follows, stem(each)])).items > 0 && each)));
    return words.filter((each) => pairs.has(each));
  }

  async function guesses(term, found) {
    const { word, inLexicon } = term;
    if (term.cjk || word.length > guessedUpTo) return [];
    // A real word is no typo, however few items hold it. It may still be unfinished.
    const real = inLexicon || (word.length > completedFrom && await store.isEnglish(term));
    const unknown = found.length === 0 && !real;
    const asWritten = described(found[0]?.postings ?? []).length;
    // A word that only one or two bodies hold may still be a typo, which their authors made too.
    const doubtful = !real && asWritten === 0 && found.every((match) => match.items <= 2);
    const completable = unknown && word.length >= completedFrom;
    if (term.unfinished || completable) {
      const completed = await lookUp(term, await completions(term, real));
      if (completed.length > 0) {
        return weigh(completed, unknown || (!inLexicon && described(completed[0].postings).length >= dominance * Math.max(1, asWritten)));
      }
    }
    if (doubtful && word.length >= correctedFrom) {
      const corrected = await lookUp(term, await corrections(term, unknown));
      if (corrected.length > 0) return weigh(corrected, unknown && word.length >= trustedFrom);
    }
    const inBodies = completable ? await lookUp(term, await store.startingWith("terms", word), String) : [];
    return inBodies.length === 0 && doubtful ? splitCompound(word) : inBodies;
  }

  async function matches(term) {
    const all = await Promise.all(term.variants.map(async ({ stems, synonym }) => {
      const match = await inSequence(stems);
      if (!synonym) return { ...match, typed: true };
      // Only a synonym in another language matches in bodies.
      const translation = stems[0] >= "\u2e80" !== Boolean(term.cjk);
      const postings = translation ? match.postings : described(match.postings);
      return { ...match, postings, weight: weights.synonym, sure: false, synonym, translation };
    }));
    const found = all.filter((match) => match.postings.length > 0);
    return [...found, ...await guesses(term, found.filter((match) => match.sure))];
  }

  // Finds the items in which one term follows another, each as it was typed or in an equivalent spelling.
  async function neighbours(first, second) {
    const exact = (term) => term.variants.filter(({ synonym }) => !synonym).map(({ stems }) => stems);
    const pairs = exact(first).flatMap((a) => exact(second).filter((b) => String(a) !== String(b)).map((b) => [a.at(-1), b[0]]));
    return Promise.all(pairs.map(inSequence));
  }

  return { matches, neighbours };
};
