// Remembers the items picked for comparing, from one list to the next.

const KEY = "picks";
const MAX_PICKS = 4;

/** @returns {Map<string, string>} names by id */
const read = () => new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));

/** @param {Map<string, string>} picks */
function write(picks) {
  sessionStorage.setItem(KEY, JSON.stringify([...picks]));
  show();
}

/** Returns the address that compares the picked items. */
export function compareAddress() {
  const query = new URLSearchParams([...read().keys()].map((id) => ["id", id]));
  return query.size > 0 ? `/compare?${query}` : "/compare";
}

export function watchPicks() {
  const tray = document.getElementById("compare");
  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".pick")) return;
    const picks = read();
    if (target.checked) picks.set(target.value, target.ariaLabel.replace("Compare ", ""));
    else picks.delete(target.value);
    write(picks);
  });
  tray.addEventListener("reset", () => write(new Map()));
  tray.addEventListener("submit", (event) => {
    event.preventDefault();
    location.assign(compareAddress());
  });
  document.addEventListener("click", ({ target }) => {
    const id = target.closest("[data-unpick]")?.dataset.unpick;
    if (id) forget([id]);
  });
  const forgetGone = () => forget(document.querySelector("[data-gone]")?.dataset.gone.split(" ") ?? []);
  document.addEventListener("swapped", forgetGone);
  addEventListener("pageshow", forgetGone);
}

/** @param {string[]} ids */
function forget(ids) {
  write(new Map([...read()].filter(([id]) => !ids.includes(id))));
}

function show() {
  const picks = read();
  for (const box of document.querySelectorAll(".pick")) {
    box.checked = picks.has(box.value);
    box.disabled = !box.checked && picks.size >= MAX_PICKS;
  }
  document.querySelector(".sections a[href^='/compare']")?.setAttribute("href", compareAddress());
  const tray = document.getElementById("compare");
  tray.classList.toggle("has-picks", picks.size > 0);
  tray.querySelector("[data-picked]").textContent = [...picks.values()].join(", ") + (picks.size === 1 ? ", and pick another" : "");
  tray.querySelector(".is-primary").disabled = picks.size < 2;
}
