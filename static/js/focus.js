// Finds the focused control again in a page that was refreshed, filtered or returned to.

/** @typedef {{id: string, href: string | null, label: string, position: number}} Mark */

const controls = () => [...document.querySelectorAll("main :is(a[href], button, input, select, textarea, summary, [tabindex])")];

// Identifies a control by its tag, its section and its name. A filter's URL and count cannot be used, since choosing it changes them.
function labelOf(control) {
  const group = control.closest("section")?.querySelector("h2")?.textContent;
  const name = control.getAttribute("name") || (control.querySelector(".clipped") ?? control).textContent.trim();
  return [control.nodeName, group, control.ariaLabel ?? name].join();
}

/** @returns {Mark | undefined} */
export function markFocus() {
  const control = document.activeElement;
  if (!control?.closest("main")) return undefined;
  const label = labelOf(control);
  const position = controls().filter((other) => labelOf(other) === label).indexOf(control);
  return { id: control.id, href: control.getAttribute("href"), label, position };
}

/**
 * Focuses the control that markFocus described, unless something has the focus already.
 * @param {Mark | undefined} mark
 * @param {FocusOptions} [options]
 */
export function restoreFocus(mark, options) {
  if (!mark || document.activeElement !== document.body) return;
  const matches = controls().filter((control) => labelOf(control) === mark.label);
  const linked = [matches[mark.position], ...matches].find((control) => control?.getAttribute("href") === mark.href);
  const control = (mark.id && document.getElementById(mark.id)) || linked || matches[mark.position];
  const fold = control?.matches("summary") ? undefined : control?.closest("details");
  if (fold) fold.open = true;
  control?.focus(options);
}
