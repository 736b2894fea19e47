/** Makes "/" lead to the search box. It is the catalogue's only shortcut. */
export function watchSlash() {
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    event.preventDefault();
    document.querySelector("#search").focus();
  });
}
