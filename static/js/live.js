// Fetches the page again and updates it in place. The whole page is updated, so that no part of it can go stale.
import { markFocus, restoreFocus } from "./focus.js";
import { patchBody } from "./patch.js";

const TYPING_PAUSE_MS = 80;
export const UNAUTHORIZED = 401;

/** @type {AbortController | undefined} */
let pending;
let timer = 0;
let typed = false;
const errorBanner = Object.assign(document.createElement("p"), { className: "banner", role: "alert" });

/** Makes each [data-live] form show its results as one types, and each [data-instant] form submit on any change. */
export function watchLiveForms() {
  const schedule = (event) => {
    const form = event.target.form;
    if (!form?.matches("[data-live]") || event.isComposing) return;
    typed = true;
    clearTimeout(timer);
    // A number that is still too small is only half typed.
    if (event.target.validity.rangeUnderflow) return;
    timer = setTimeout(() => submit(form), TYPING_PAUSE_MS);
  };
  document.addEventListener("input", schedule);
  document.addEventListener("compositionend", schedule);
  document.addEventListener("change", ({ target }) => target.form?.matches("[data-instant]") && target.form.requestSubmit());
}

/** Updates the page from the server, by sending its draft again or else by fetching its URL. */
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
 * @returns {Promise<number | undefined>} the status, if the server answered
 */
async function load(address, options) {
  pending?.abort();
  pending = new AbortController();
  try {
    const response = await fetch(address, { ...options, signal: pending.signal });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const problem = errorIn(response, fresh);
    if (problem) showError(problem);
    else swap(fresh);
    return response.status;
  } catch (error) {
    if (error.name !== "AbortError") showError("The server does not answer, so this page may be out of date.");
    return undefined;
  }
}

/**
 * Returns an error message if the response should not replace the page, and undefined if it may.
 * @param {Response} response
 * @param {Document} fresh
 */
function errorIn(response, fresh) {
  if (response.status === UNAUTHORIZED) return "The server asks for another token, so this page may be out of date. Reload to give it.";
  if (!fresh.getElementById("main")) return `The server answers with status ${response.status}, so this page may be out of date.`;
  const losesTyping = typed && !response.ok && document.querySelector("[data-live]") && !fresh.querySelector("[data-live]");
  return losesTyping ? fresh.querySelector("main p").textContent : undefined;
}

/** @param {Document} fresh */
function swap(fresh) {
  const focus = markFocus();
  errorBanner.remove();
  patchBody(fresh.body);
  // A menu that submits on change is reset, so that it shows the value that the server sent.
  for (const form of document.querySelectorAll("[data-instant]")) form.reset();
  document.title = fresh.title;
  Object.assign(document.documentElement.dataset, fresh.documentElement.dataset);
  document.dispatchEvent(new Event("swapped"));
  restoreFocus(focus, { preventScroll: true });
}

/** @param {string} message */
function showError(message) {
  // An unchanged message is left alone, or a screen reader would announce it again at each retry.
  if (errorBanner.isConnected && errorBanner.textContent === message) return;
  errorBanner.textContent = message;
  document.getElementById("notices").prepend(errorBanner);
}
