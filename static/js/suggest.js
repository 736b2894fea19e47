/** @type {AbortController | undefined} */
let pending;

/** Lists the best hits below each [data-suggest] search box. */
export function watchSuggestions() {
  document.addEventListener("input", async ({ target }) => {
    const list = target.closest("[data-suggest]")?.querySelector(".suggestions");
    if (!list) return;
    pending?.abort();
    pending = new AbortController();
    if (target.value.trim() === "") {
      list.hidden = true;
      return;
    }
    try {
      const response = await fetch(`/suggest?${new URLSearchParams({ q: target.value })}`, { signal: pending.signal });
      fill(list, new DOMParser().parseFromString(await response.text(), "text/html").querySelector("body > ul"));
    } catch {
      // The form still works, and a newer request has usually taken over.
    }
  });

  for (const type of ["focusin", "click"]) {
    document.addEventListener(type, ({ target }) => {
      for (const list of document.querySelectorAll("[data-suggest] .suggestions")) {
        if (!list.parentElement.contains(target)) dismiss(list);
      }
    });
  }
  document.addEventListener("keydown", moveThroughList);
}

/**
 * Shows new suggestions. They can arrive after the focus has moved into the list, where it is kept, or out of the form.
 * @param {HTMLElement} list
 * @param {Element | null} found
 */
function fill(list, found) {
  const form = list.parentElement;
  if (!form.contains(document.activeElement)) return;
  const focused = list.contains(document.activeElement) && document.activeElement.getAttribute("href");
  list.replaceChildren(found ?? "");
  list.hidden = !found?.childElementCount;
  if (focused) (list.querySelector(`[href="${CSS.escape(focused)}"]`) ?? form.querySelector("input")).focus();
}

/**
 * Closes a list, so that no late reply opens it again.
 * @param {HTMLElement} list
 */
function dismiss(list) {
  pending?.abort();
  list.hidden = true;
}

/**
 * Moves the focus between a field and its suggestions with the arrow keys. Escape closes the list.
 * @param {KeyboardEvent} event
 */
function moveThroughList(event) {
  const form = event.target.closest?.("form");
  const list = form?.querySelector(".suggestions:not([hidden])");
  if (!list || event.isComposing) return;
  const stops = [form.querySelector("input"), ...list.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  } else if (event.key === "Escape" && form.matches("[data-suggest]")) {
    event.preventDefault();
    dismiss(list);
    stops[0].focus();
  }
}
