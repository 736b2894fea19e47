// Keeps the reader's place across a page load: after a filter, and after Back.
import { markFocus, restoreFocus } from "./focus.js";
import { refresh } from "./live.js";

const KEY = "places";
const MAX_PLACES = 20;
// Browsers restore the other fields of a draft by themselves.
const UNRESTORED_FIELDS = "form[method=post] [autocomplete=off]";

const read = () => JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
const filterSwitch = () => document.getElementById("show-filters");

export function watchPlace() {
  addEventListener("pagehide", savePlace);
  // Fields are restored only once the page is shown.
  addEventListener("pageshow", ({ persisted }) => setTimeout(() => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type !== "navigate") restoreAfterBack();
    else restoreAfterFilter();
  }));
}

function savePlace() {
  const place = {
    address: location.href,
    focus: markFocus(),
    byKeyboard: document.activeElement.matches(":focus-visible"),
    filtering: document.activeElement.matches(":is(.filters, .switch, [data-instant]) *"),
    filtersOpen: filterSwitch()?.checked,
    values: [...document.querySelectorAll(UNRESTORED_FIELDS)].map((field) => field.value),
  };
  sessionStorage.setItem(KEY, JSON.stringify([place, ...read()].slice(0, MAX_PLACES)));
}

function restoreAfterFilter() {
  const [last] = read();
  if (!last || new URL(last.address).pathname !== location.pathname) return;
  if (last.filtersOpen && filterSwitch()) filterSwitch().checked = true;
  if (last.filtering) restoreFocus(last.focus, { preventScroll: !last.byKeyboard });
}

async function restoreAfterBack() {
  // The browser restores a menu to the value that led away from this page. Resetting it makes it match this page again.
  for (const form of document.querySelectorAll("[data-instant]")) form.reset();
  const place = read().find(({ address }) => address === location.href);
  document.querySelectorAll(UNRESTORED_FIELDS).forEach((field, i) => (field.value ||= place?.values[i] ?? ""));
  // A draft is not part of the URL, so it has to be sent again to get its result back.
  if (document.querySelector("form[data-live][method=post]")) await refresh();
  restoreFocus(place?.focus, { preventScroll: true });
}
