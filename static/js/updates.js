import { refresh, UNAUTHORIZED } from "./live.js";

const RETRY_MS = 3000;

const stateOf = ({ version, ready }) => `${version} ${ready}`;
// The state that was last asked for. Asking again at each step of progress would cancel the answer each time.
let asked = stateOf(document.documentElement.dataset);

/** Keeps the page in step with the server's snapshot. */
export function watchUpdates() {
  /** @type {EventSource | undefined} */
  let stream;
  let retry = 0;
  // A stream does not say why it ended. A refresh finds out, and tells the reader.
  const recover = async (waited) => {
    const status = await refresh();
    // To try a refused token again would bring up the browser's password box each time.
    if (status === UNAUTHORIZED || document.hidden) return;
    clearTimeout(retry);
    if (status && waited) follow();
    else retry = setTimeout(recover, RETRY_MS, true);
  };
  // Browsers allow six connections to a host, so a hidden tab gives its own back.
  const follow = () => {
    stream?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    stream = new EventSource("/api/v1/events");
    stream.addEventListener("message", (event) => apply(JSON.parse(event.data)));
    stream.addEventListener("error", () => {
      stream.close();
      asked = "";
      recover(false);
    });
  };
  document.addEventListener("visibilitychange", follow);
  addEventListener("pageshow", follow);
  addEventListener("pagehide", () => stream?.close());
}

/** @param {{version: number, ready: boolean, done: number, total: number, vectorsDone?: number, vectorsTotal?: number}} progress */
async function apply(progress) {
  for (const bar of document.querySelectorAll("[data-progress]")) {
    Object.assign(bar, { max: Math.max(1, progress.total), value: progress.done });
  }
  for (const bar of document.querySelectorAll("[data-vectors]")) {
    Object.assign(bar, { max: progress.vectorsTotal ?? 1, value: progress.vectorsDone ?? 0 });
  }
  if (asked === stateOf(progress)) return;
  asked = stateOf(progress);
  // The waiting page has nothing to keep, and a real load scrolls to the anchor.
  if (document.documentElement.dataset.version === "0" && !document.getElementById("search").value) {
    if (progress.version > 0) location.reload();
  } else if (!(await refresh()) && asked === stateOf(progress)) {
    asked = ""; // the next event tries again
  }
}
