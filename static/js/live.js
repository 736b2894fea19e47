// Brings a page up to date in place. Only [data-region] parts are replaced, so
// fields outside them keep what was typed. A page with none is replaced whole.

const TYPING_PAUSE_MS = 80;

/** @type {AbortController | undefined} */
let pending;
let timer = 0;

/** Makes each [data-live] form show its results as one types, and each [data-instant] one go at once. */
export function watchLiveForms() {
  const schedule = (event) => {
    const form = event.target.form;
    if (!form?.matches("[data-live]") || event.isComposing) return;
    clearTimeout(timer);
    timer = setTimeout(() => submit(form), TYPING_PAUSE_MS);
  };
  document.addEventListener("input", schedule);
  document.addEventListener("compositionend", schedule);
  document.addEventListener("change", ({ target }) => target.form?.matches("[data-instant]") && target.form.requestSubmit());
}

/** Loads the page again, as its form or its address now stands. */
export function refresh() {
  const form = document.querySelector("form[data-live][method=post]");
  return form?.querySelector("textarea").value ? submit(form) : load(form ? location.pathname : location.href);
}

/** @param {HTMLFormElement} form */
function submit(form) {
  const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== "" || form.method === "post"));
  if (form.method === "post") return load(form.action, { method: "POST", body: fields });
  const address = new URL(form.action);
  address.search = fields;
  history.replaceState(null, "", address);
  return load(address);
}

/**
 * @param {string | URL} address
 * @param {RequestInit} [options]
 */
async function load(address, options) {
  pending?.abort();
  pending = new AbortController();
  try {
    const response = await fetch(address, { ...options, signal: pending.signal });
    swap(new DOMParser().parseFromString(await response.text(), "text/html"), response.ok);
  } catch (error) {
    if (error.name !== "AbortError") complain("The server does not answer, so this page may be out of date.");
  }
}

/**
 * @param {Document} fresh
 * @param {boolean} ok
 */
function swap(fresh, ok) {
  const parts = [...document.querySelectorAll("main [data-region]")];
  const matched = parts.length > 0 && parts.every((part) => fresh.getElementById(part.id));
  if (!fresh.getElementById("main") || (!ok && !matched && document.querySelector("form[data-live]"))) {
    complain(fresh.querySelector("main p")?.textContent ?? "The server refused the request.");
    return;
  }
  // A box follows its default only until something is typed in it.
  for (const box of document.querySelectorAll("main textarea[id]")) {
    const text = fresh.getElementById(box.id)?.defaultValue ?? box.defaultValue;
    if (text !== box.defaultValue) box.defaultValue = text;
  }
  for (const part of [document.getElementById("notices"), ...(matched ? parts : [document.getElementById("main")])]) {
    replace(part, fresh.getElementById(part.id));
  }
  document.title = fresh.title;
  Object.assign(document.documentElement.dataset, fresh.documentElement.dataset);
  document.dispatchEvent(new Event("swapped"));
}

// What the server last sent for each part. Leaving an unchanged part alone
// keeps its zoom, selection and scrolling.
const served = new Map([...document.querySelectorAll("main, [data-region]")].map((part) => [part.id, part.innerHTML]));

/**
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function replace(part, fresh) {
  if (served.get(part.id) === fresh.innerHTML) return;
  if (part.closest("main")) served.delete("main");
  for (const each of [fresh, ...fresh.querySelectorAll("[data-region]")]) served.set(each.id, each.innerHTML);
  const open = [...part.querySelectorAll("details")].map((details) => details.open);
  const focused = part.contains(document.activeElement) && document.activeElement.getAttribute("href");
  part.replaceChildren(...fresh.childNodes);
  part.querySelectorAll("details").forEach((details, i) => (details.open = open[i] ?? details.open));
  if (focused) part.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

/** @param {string} message */
function complain(message) {
  const banner = Object.assign(document.createElement("p"), { className: "banner", role: "alert", textContent: message });
  served.delete("notices");
  document.getElementById("notices").replaceChildren(banner);
}
