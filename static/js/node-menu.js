/** Gives each item in a flow a menu, on a right click or the keyboard's menu key. */
export function watchNodeMenus() {
  document.addEventListener("contextmenu", (event) => {
    const node = event.target.closest("[data-flow] svg a[href^='/item/']");
    const [, id] = node?.getAttribute("href").match(/^\/item\/([\w-]+)$/) ?? [];
    if (!id) return;
    event.preventDefault();

    const focused = new URL(`/item/${id}/flow${location.search}`, location.href);
    focused.searchParams.delete("hide");
    const hidden = new URL(location.href);
    hidden.searchParams.append("hide", id);
    const choices = [["Open its page", `/item/${id}`]];
    if (focused.pathname !== location.pathname) choices.push(["Start the flow here", focused], ["Hide this branch", hidden]);
    show(choices, node.getBoundingClientRect());
  });
}

/**
 * @param {[string, string | URL][]} choices
 * @param {DOMRect} below
 */
function show(choices, below) {
  document.querySelector(".is-menu")?.remove();
  const menu = Object.assign(document.createElement("div"), { className: "suggestions is-menu" });
  menu.append(...choices.map(([textContent, href]) => Object.assign(document.createElement("a"), { textContent, href })));
  document.body.append(menu);
  const listening = new AbortController();
  const close = ({ type, key, target }) => {
    if (type === "keydown" ? key !== "Escape" : menu.contains(target)) return;
    menu.remove();
    listening.abort();
  };
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, close, { signal: listening.signal });
  menu.style.left = `${scrollX + Math.max(0, Math.min(below.left, innerWidth - menu.offsetWidth))}px`;
  menu.style.top = `${scrollY + below.bottom + 4}px`;
  menu.firstChild.focus();
}
