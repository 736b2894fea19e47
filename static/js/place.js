// Keeps the reader's place across a page load: after a link or a menu that leads to the same page, and after Back.
import { markFocus, restoreFocus } from "./focus.js";
import { refresh } from "./live.js";

const KEY = "places";
const MAX_PLACES = 20;
// Browsers restore the other fields of a draft by themselves.
const UNRESTORED_FIELDS = "form[method=post] [autocomplete=off]";
// The sorts of control that can load the same page again. The first that matches counts.
const CONTROLS = { pager: ".pager a", chip: "a.chip", other: "main a, [data-instant] *" };

const read = () => JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
const filterSwitch = () => document.getElementById("show-filters");

export function watchPlace() {
  addEventListener("pagehide", savePlace);
  // Fields are restored only once the page is shown.
  addEventListener("pageshow", ({ persisted }) => setTimeout(() => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type !== "navigate") restoreAfterBack();
    else restoreOnSamePage();
  }));
}

function savePlace() {
  const place = {
    address: location.href,
    focus: markFocus(),
    byKeyboard: document.activeElement.matches(":focus-visible"),
    control: Object.keys(CONTROLS).find((name) => document.activeElement.matches(CONTROLS[name])),
    region: document.activeElement.parentElement.closest("[id]")?.id,
    filtersOpen: filterSwitch()?.checked,
    values: [...document.querySelectorAll(UNRESTORED_FIELDS)].map((field) => field.value),
  };
  sessionStorage.setItem(KEY, JSON.stringify([place, ...read()].slice(0, MAX_PLACES)));
}

function restoreOnSamePage() {
  const [last] = read();
  if (!last || new URL(last.address).pathname !== location.pathname) return;
  if (last.filtersOpen && filterSwitch()) filterSwitch().checked = true;
  if (!last.control || (location.hash && last.control !== "pager")) return;
  const options = { preventScroll: !last.byKeyboard };
  // A new page of a list is read from its first row.
  if (last.control !== "pager") restoreFocus(last.focus, options);
  if (document.activeElement !== document.body) return;
  const region = document.getElementById(last.region) ?? document.getElementById("main");
  const successors = { pager: ["[data-target]"], chip: [CONTROLS.chip, "[data-target]"], other: [] }[last.control];
  [...successors, "a[href]"].map((selector) => region.querySelector(selector)).find(Boolean)?.focus(options);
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
