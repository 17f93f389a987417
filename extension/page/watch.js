// Watches one action: whether its click reached the target, and what it changed.
import { describe } from "./aria.js";
import { elementAt } from "./dom.js";

/** Listeners never outlive an action by long, even if it is cut off before `settle`. */
const watchLimitMs = 5000;

let watching = newWatch();

function newWatch() {
  const state = { changed: false, download: false, missed: "", stop: new AbortController() };
  const observer = new MutationObserver(() => {
    state.changed = true;
    observer.disconnect();
  });
  state.stop.signal.addEventListener("abort", () => observer.disconnect());
  return { state, observer };
}

/** @param {Element} element */
export function watch(element) {
  watching.state.stop.abort();
  watching = newWatch();
  const { state, observer } = watching;
  const { signal } = state.stop;
  const noteChange = () => {
    state.changed = true;
  };
  for (const root of new Set([document, element.getRootNode()])) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of ["input", "change", "reset"]) root.addEventListener(type, noteChange, { capture: true, signal });
  }
  const noteDownload = (/** @type {NavigateEvent} */ event) => {
    state.download ||= event.downloadRequest !== null;
  };
  globalThis.navigation?.addEventListener("navigate", noteDownload, { signal });
  setTimeout(() => state.stop.abort(), watchLimitMs);
}

/**
 * The page can move between aiming and pressing. If the press would then hit
 * something else, the whole click is kept from the page.
 * @param {(hit: Element | null) => boolean} isTarget
 */
export function guardClick(isTarget) {
  const { state } = watching;
  let checked = false;
  const check = (/** @type {Event} */ event) => {
    if (!(event instanceof MouseEvent) || !event.isTrusted) return;
    if (!checked) {
      checked = true;
      const hit = elementAt(event.clientX, event.clientY);
      if (!isTarget(hit)) state.missed = hit ? describe(hit) : "nothing";
    }
    if (!state.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(type, check, { capture: true, signal: state.stop.signal });
  }
}

/** Lets the tasks that the action queued run, then ends the watch and tells what it saw. */
export async function settle() {
  await scheduler.postTask(() => {}, { priority: "user-visible" });
  const { changed, download, missed, stop } = watching.state;
  stop.abort();
  watching = newWatch();
  return { changed, download, missed };
}
