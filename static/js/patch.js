// Applies to the page the difference between what the server sent last and what it sends next. Whatever else
// happened to the page stays: typed text, ticks, open details, a diagram's zoom, and nodes that scripts added.

const FIELD = "textarea, select, input:not([type=hidden], [type=checkbox])";

/** @type {WeakMap<Node, Node>} Maps each node that the server sent to the node that shows it on the page. */
const shown = new WeakMap();
// Modules load before main.js calls any of them, so the page is still as it was sent.
let sent = document.body.cloneNode(true);
bind(sent, document.body);

/** @param {HTMLElement} body */
export function patchBody(body) {
  patch(sent, body);
  sent = body;
}

function bind(original, node) {
  shown.set(original, node);
  for (let a = original.firstChild, b = node.firstChild; a; a = a.nextSibling, b = b.nextSibling) bind(a, b);
}

/**
 * Returns a key that matches a node with its earlier version among its siblings.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  // A diagram's event handlers remember its size, so a diagram that changed is replaced and not patched.
  if (node.matches("figure.diagram")) return node.outerHTML;
  const field = node.matches(FIELD) ? node : node.querySelector(FIELD);
  const own = node.getAttribute("id") ?? field?.name;
  if (own) return `${node.nodeName}#${own}`;
  const target = node.matches("[data-row]") ? node.querySelector("[data-target]") : node;
  const title = node.querySelector(":scope > :is(summary, h2)")?.textContent.replace(/[\d,]/g, "");
  return [node.nodeName, title, ...["class", "href", "name", "value"].map((name) => target?.getAttribute(name))].join();
}

function patch(old, fresh) {
  const node = shown.get(old);
  shown.set(fresh, node);
  if (!(fresh instanceof Element)) {
    if (old.data !== fresh.data) node.data = fresh.data;
    return;
  }
  for (const { name } of old.attributes) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, old, fresh);
}

function patchChildren(parent, old, fresh) {
  const spare = new Map();
  for (const [place, child] of [...old.childNodes.entries()].reverse()) {
    const key = identity(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push({ place, child });
  }
  const pairs = [...fresh.childNodes].map((child) => [child, spare.get(identity(child))?.pop()]);
  for (const { child } of [...spare.values()].flat()) shown.get(child).remove();

  let previous = null;
  let reached = -1;
  for (const [child, match] of pairs) {
    if (match) patch(match.child, child);
    else bind(child, document.importNode(child, true));
    const node = shown.get(child);
    // Moving an element makes it lose its focus and scroll position, so an element that is already in the right order is not moved.
    if (node instanceof Element && match?.place > reached) reached = match.place;
    else if (!previous && parent.firstChild !== node) parent.prepend(node);
    else if (previous && previous.nextSibling !== node) previous.after(node);
    previous = node;
  }
}
