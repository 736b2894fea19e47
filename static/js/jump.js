/** Opens a list of the page's headings, to be narrowed by typing. */
export function openJump() {
  const headings = [...document.querySelectorAll("main :is(h2, h3, h4)")].filter((heading) => heading.checkVisibility());
  if (headings.length === 0) return;
  const field = Object.assign(document.createElement("input"), { className: "field", placeholder: "Jump to…", ariaLabel: "Jump to a heading" });
  const list = Object.assign(document.createElement("div"), { className: "suggestions" });
  const form = document.createElement("form");
  const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: "Jump to a heading" });

  const fill = () => {
    const wanted = field.value.toLowerCase();
    list.replaceChildren(...headings.filter((heading) => heading.textContent.toLowerCase().includes(wanted)).map(linkTo));
  };
  field.addEventListener("input", fill);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  });
  list.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());

  headings.forEach((heading, i) => (heading.id ||= `heading-${i}`));
  fill();
  form.append(field, list);
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {HTMLElement} heading */
function linkTo(heading) {
  return Object.assign(document.createElement("a"), { href: `#${heading.id}`, textContent: heading.textContent });
}
