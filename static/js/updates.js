import { refresh, UNAUTHORIZED } from "./live.js";

const RETRY_MS = 3000;

const stateOf = ({ version, ready }) => `${version} ${ready}`;
// The server state for which a refresh was last started. Refreshing at every progress event would keep cancelling the pending request.
let asked = stateOf(document.documentElement.dataset);

/** Keeps the page in step with the server's snapshot. */
export function watchUpdates() {
  /** @type {EventSource | undefined} */
  let stream;
  let retry = 0;
  // EventSource does not say why a stream ended. Refreshing the page finds the reason, and shows it to the reader.
  const recover = async (waited) => {
    const status = await refresh();
    // To try a refused token again would bring up the browser's password box each time.
    if (status === UNAUTHORIZED || document.hidden) return;
    clearTimeout(retry);
    if (status && waited) follow();
    else retry = setTimeout(recover, RETRY_MS, true);
  };
  // Browsers allow only six connections to a host, so a hidden tab closes its event stream.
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
  // The loading page has no state to keep, so it is reloaded in full, which also scrolls to the URL's anchor.
  if (document.documentElement.dataset.version === "0" && !document.getElementById("search").value) {
    if (progress.version > 0) location.reload();
  } else if (!(await refresh()) && asked === stateOf(progress)) {
    asked = ""; // the next event tries again
  }
}
