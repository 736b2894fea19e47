const SHOW_TICK_MS = 1500;

/** Makes each [data-copy] button copy its text or, if it has none, the box in its section. */
export function watchCopyButtons() {
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    if (!button) return;
    const box = button.dataset.copy ? undefined : button.closest("section")?.querySelector("textarea");
    try {
      await navigator.clipboard.writeText(box?.value ?? button.dataset.copy);
      button.classList.add("is-copied");
      setTimeout(() => button.classList.remove("is-copied"), SHOW_TICK_MS);
    } catch {
      // Plain HTTP beyond localhost has no clipboard, so the text is selected instead.
      if (box) box.select();
      else getSelection().selectAllChildren(button.parentElement.querySelector("code"));
    }
  });
}
