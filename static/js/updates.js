import { refresh } from "./live.js";

const RETRY_MS = 3000;

/** Keeps the page in step with the server's snapshot. */
export function watchUpdates() {
  /** @type {EventSource | undefined} */
  let stream;
  // Browsers allow six connections to a host, so a hidden tab gives its own back.
  const follow = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource("/api/v1/events");
    stream.addEventListener("message", (event) => apply(JSON.parse(event.data)));
    // The browser tries again by itself, but not after an error status, such as a proxy's 502.
    stream.addEventListener("error", () => stream.readyState === EventSource.CLOSED && setTimeout(follow, RETRY_MS));
  };
  document.addEventListener("visibilitychange", follow);
  addEventListener("pageshow", follow);
  addEventListener("pagehide", () => stream?.close());
}

/** @param {{version: number, ready: boolean, done: number, total: number, vectorsDone?: number, vectorsTotal?: number}} progress */
function apply(progress) {
  for (const bar of document.querySelectorAll("[data-progress]")) {
    Object.assign(bar, { max: Math.max(1, progress.total), value: progress.done });
  }
  for (const bar of document.querySelectorAll("[data-vectors]")) {
    Object.assign(bar, { max: progress.vectorsTotal ?? 1, value: progress.vectorsDone ?? 0 });
  }
  const shown = document.documentElement.dataset;
  if (shown.version === String(progress.version) && shown.ready === String(progress.ready)) return;
  // The waiting page has nothing to keep, and a real load scrolls to the anchor.
  if (shown.version === "0" && !document.getElementById("search").value) location.reload();
  else refresh();
}
