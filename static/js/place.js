// Keeps the reader's place across a page load: after a filter, and after Back.
import { markFocus, restoreFocus } from "./focus.js";
import { refresh } from "./live.js";

const KEY = "places";
const MOST = 20;
// Browsers restore the other fields of a draft by themselves.
const FORGOTTEN = "form[method=post] [autocomplete=off]";

const read = () => JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
const filterSwitch = () => document.getElementById("show-filters");

export function watchPlace() {
  addEventListener("pagehide", leave);
  // Fields are restored only once the page is shown.
  addEventListener("pageshow", ({ persisted }) => setTimeout(() => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type !== "navigate") comeBack();
    else arrive();
  }));
}

function leave() {
  const place = {
    address: location.href,
    focus: markFocus(),
    byKeyboard: document.activeElement.matches(":focus-visible"),
    filtering: document.activeElement.matches(":is(.filters, .switch, [data-instant]) *"),
    filtersOpen: filterSwitch()?.checked,
    values: [...document.querySelectorAll(FORGOTTEN)].map((field) => field.value),
  };
  sessionStorage.setItem(KEY, JSON.stringify([place, ...read()].slice(0, MOST)));
}

function arrive() {
  const [last] = read();
  if (!last || new URL(last.address).pathname !== location.pathname) return;
  if (last.filtersOpen && filterSwitch()) filterSwitch().checked = true;
  if (last.filtering) restoreFocus(last.focus, { preventScroll: !last.byKeyboard });
}

async function comeBack() {
  // A restored menu would name the page that was left, above the content of this one.
  for (const form of document.querySelectorAll("[data-instant]")) form.reset();
  const place = read().find(({ address }) => address === location.href);
  document.querySelectorAll(FORGOTTEN).forEach((field, i) => (field.value ||= place?.values[i] ?? ""));
  // A draft is in no address, so its verdict has to be asked for again.
  if (document.querySelector("form[data-live][method=post]")) await refresh();
  restoreFocus(place?.focus, { preventScroll: true });
}
