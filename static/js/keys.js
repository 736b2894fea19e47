import { openJump } from "./jump.js";
import { compareAddress } from "./picks.js";

const SECTIONS = { h: "/", b: "/browse", f: "/flows", o: "/overlaps", e: "/plan", d: "/changes", n: "/new" };
const SWITCHED_OFF = "single-keys-off";

const ACTIONS = {
  "/": focusSearch,
  "?": () => document.getElementById("keys").showModal(),
  j: () => moveRow(1),
  k: () => moveRow(-1),
  x: pickRow,
  f: openJump,
};

export function watchKeys() {
  const allowed = document.querySelector("[data-single-keys]");
  allowed.checked = !localStorage.getItem(SWITCHED_OFF);
  allowed.addEventListener("change", () => localStorage.setItem(SWITCHED_OFF, allowed.checked ? "" : "true"));
  document.querySelector("[data-open=keys]").addEventListener("click", ACTIONS["?"]);

  let previous = "";
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event, previous, allowed.checked);
    previous = action || isTyping(event.target) ? "" : event.key;
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {string} previous
 * @param {boolean} singleKeys
 * @returns {(() => void) | undefined}
 */
function actionFor(event, previous, singleKeys) {
  if (document.querySelector("dialog[open]") || event.isComposing) return undefined;
  if (event.ctrlKey || event.metaKey) return event.key === "k" ? focusSearch : undefined;
  if (event.key === "ArrowDown" && event.target.matches("[data-live] [type=search], [data-target]")) return () => moveRow(1);
  if (event.key === "ArrowUp" && event.target.matches("[data-target]")) return () => moveRow(-1);
  // By default Escape would clear the search box. Instead it removes the focus, so that single-key shortcuts work again.
  if (event.key === "Escape" && event.target.matches("[type=search]:not(:has(~ .suggestions:not([hidden])))")) return () => event.target.blur();
  if (!singleKeys || event.altKey || isTyping(event.target)) return undefined;
  if (previous === "g" && event.key === "c") return () => location.assign(compareAddress());
  if (previous === "g" && SECTIONS[event.key]) return () => location.assign(SECTIONS[event.key]);
  return ACTIONS[event.key];
}

/** @param {Element} element */
function isTyping(element) {
  return element.matches("textarea, select, input:not([type=checkbox], [type=radio])");
}

function focusSearch() {
  const box = document.getElementById("search");
  box.focus();
  box.select();
}

/** @param {1 | -1} step */
function moveRow(step) {
  const rows = [...document.querySelectorAll("[data-row]:has([data-target])")];
  const at = rows.indexOf(document.activeElement.closest("[data-row]"));
  const row = rows[Math.max(0, Math.min(rows.length - 1, at + step))];
  row?.querySelector("[data-target]").focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

function pickRow() {
  const row = document.activeElement.closest("[data-row]");
  row?.querySelector(".pick")?.click();
  // The first pick brings up the tray, which may cover this row.
  row?.scrollIntoView({ block: "nearest" });
}
