// The catalogue's search box. Every other script here hands its value over as
// "exported" on its own element, and loads only once the reader turns to the box.
(() => {
  const script = document.currentScript;
  const root = script.dataset.root;
  const form = document.querySelector("form[data-site-search]");
  const results = document.querySelector("[data-site-results]");
  if (!form) return;
  const input = form.elements.q;
  const pageSize = 20;
  const longestQuery = 1000;
  // The search waits this many milliseconds after a key, so that it does not run for each letter of a word.
  const pause = 80;

  if (!results) {
    // Only the front page shows results. Name its file, since a browser does not open index.html for a folder on disk.
    form.action = `${root}index.html`;
    return;
  }

  const loaded = new Map();
  function load(name) {
    if (!loaded.has(name)) {
      loaded.set(name, new Promise((resolve, reject) => {
        const element = Object.assign(document.createElement("script"), { src: new URL(name, script.src) });
        element.onload = () => resolve(element.exported);
        element.onerror = () => {
          loaded.delete(name);
          reject(new Error(`${name} did not load`));
        };
        document.head.append(element);
      }));
    }
    return loaded.get(name);
  }

  let assembled;
  async function engine() {
    const names = ["index", "porter2", "tokens", "query", "store", "match", "rank", "results"];
    const [index, porter2, tokens, query, store, match, rank, draw] = await Promise.all(names.map((name) => load(`${name}.js`)));
    if (!assembled) {
      const words = tokens(index.rules, porter2);
      const parts = store(index, load);
      assembled = { search: rank(index, parts, query(index, words), match(index, parts, words)), row: parts.row, draw: draw(root, words) };
    }
    return assembled;
  }

  // A screen reader announces only a region that was there before its text changed.
  const status = Object.assign(document.createElement("p"), { className: "unseen" });
  status.setAttribute("role", "status");
  const shown = document.createElement("div");
  results.append(status, shown);

  function show(message, visible, ...nodes) {
    status.textContent = message;
    status.className = visible ? "toolbar" : "unseen";
    shown.replaceChildren(...nodes);
  }

  const fail = () => show("The search did not load. Reload the page to try again.", true);

  // Runs a search, and returns the arguments with which show displays its outcome.
  async function answer(text) {
    const { search, row, draw } = await engine();
    const found = await search(text);
    if (found.hits.length === 0) return ["Nothing found", false, draw.nothing()];
    const rowsFrom = (start) => Promise.all(found.hits.slice(start, start + pageSize).map(async (hit) => draw.row(await row(hit.id), hit, found.stems)));
    const list = draw.list(await rowsFrom(0));
    const more = draw.more();
    more.hidden = found.hits.length <= pageSize;
    more.onclick = () => {
      const start = list.children.length;
      rowsFrom(start).then((rows) => {
        if (list.children.length !== start) return;
        list.append(...rows);
        rows[0].querySelector("a").focus();
        more.hidden = list.children.length === found.hits.length;
      }, fail);
    };
    return [draw.summary(found), true, list, more];
  }

  let latest = 0;
  let timer;
  async function run() {
    clearTimeout(timer);
    const turn = ++latest;
    const text = input.value.trimStart().slice(0, longestQuery);
    const address = new URL(location.href);
    if (text) address.searchParams.set("q", text);
    else address.searchParams.delete("q");
    if (address.href !== location.href) history.replaceState(history.state, "", address);
    for (const element of document.querySelectorAll("[data-site-browse]")) element.hidden = text !== "";
    shown.setAttribute("aria-busy", "true");
    const outcome = text ? await answer(text).catch(reportError) : ["", false];
    if (turn !== latest) return;
    if (outcome) show(...outcome);
    else fail();
    shown.removeAttribute("aria-busy");
  }

  function step(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const stops = [input, ...shown.querySelectorAll("[data-target], button:not([hidden])")];
    const next = stops[stops.indexOf(event.target) + by];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(run, pause);
  });
  // Start loading the scripts early. If that fails, the reader is told when a query runs.
  input.addEventListener("focus", () => engine().catch(() => {}), { once: true });
  input.addEventListener("keydown", step);
  shown.addEventListener("keydown", step);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  input.value = new URLSearchParams(location.search).get("q") ?? input.value;
  run();
})();
