const SHOW_TICK_MS = 1500;

/** Makes each [data-copy] button copy its text. */
export function watchCopyButtons() {
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    if (!button) return;
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.classList.add("is-copied");
      setTimeout(() => button.classList.remove("is-copied"), SHOW_TICK_MS);
    } catch {
      // Plain HTTP beyond localhost has no clipboard, so the text is selected instead.
      getSelection().selectAllChildren(button.parentElement.querySelector("code"));
    }
  });
}
