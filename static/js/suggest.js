/** Lists the best hits below each [data-suggest] search box. */
export function watchSuggestions() {
  /** @type {AbortController | undefined} */
  let pending;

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
      const found = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("body > ul");
      list.replaceChildren(found ?? "");
      list.hidden = !found?.childElementCount;
    } catch {
      // The form still works, and a newer request has usually taken over.
    }
  });

  for (const type of ["focusin", "click"]) {
    document.addEventListener(type, ({ target }) => {
      for (const list of document.querySelectorAll("[data-suggest] .suggestions")) {
        if (!list.parentElement.contains(target)) list.hidden = true;
      }
    });
  }
  document.addEventListener("keydown", moveThroughList);
}

/**
 * Walks from a field through the links of the .suggestions beside it.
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
    list.hidden = true;
    stops[0].focus();
  }
}
