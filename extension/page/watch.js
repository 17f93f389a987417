// Watches one action: whether its click reached the target, and what it changed.
import { describe } from "./aria.js";
import { activeElement, elementAt, encloses } from "./dom.js";
import { holdsText, isSecret, markSecret } from "./secrets.js";

/** Listeners never outlive an action by long, even if it is cut off before `settle`. */
const watchLimitMs = 5000;

let watching = newWatch();

function newWatch() {
  const state = { changed: false, download: false, missed: "", remark: "", stop: new AbortController() };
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
    for (const type of ["input", "change", "reset"])
      root.addEventListener(type, noteChange, { capture: true, once: true, signal });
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
export function blockStrayClick(isTarget) {
  const { state } = watching;
  let checked = false;
  let held = false;
  const check = (/** @type {Event} */ event) => {
    if (!(event instanceof MouseEvent) || !event.isTrusted) return;
    if (!checked) {
      checked = true;
      const hit = elementAt(event.clientX, event.clientY);
      if (!isTarget(hit)) {
        const what = hit ? describe(hit) : "nothing";
        state.missed = `The page moved, and the click would have landed on ${what}. It was held back. Take a new snapshot.`;
        held = true;
      }
    }
    if (held) cancelEvent(event);
  };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(type, check, { capture: true, signal: state.stop.signal });
  }
}

/** @param {Event} event */
function cancelEvent(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * A press can itself move its target, as when the field that it leaves shows an error. No click comes of that.
 * @param {Element} element
 * @param {(point: {x: number, y: number}) => boolean} hasLeft
 */
export function watchRelease(element, hasLeft) {
  const { state } = watching;
  const options = { capture: true, signal: state.stop.signal };
  const released = (/** @type {MouseEvent} */ event) => {
    if (!event.isTrusted || !hasLeft({ x: event.clientX, y: event.clientY })) return;
    state.missed = `${describe(element)} moved between the press and the release, so it got no click. Check the page, then click it again.`;
    const clicked = () => {
      state.missed = ""; // it had captured the pointer
    };
    element.addEventListener("click", clicked, options);
  };
  addEventListener("pointerup", released, options);
}

/** Notes that the form which an action would submit is not valid. @param {HTMLFormElement} form */
export function watchValidation(form) {
  const { state } = watching;
  const options = { capture: true, signal: state.stop.signal };
  const refused = (/** @type {Event} */ { target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.form !== form || form.hasAttribute("novalidate")) return;
    state.remark ||= `The browser did not submit the form, as ${describe(field)} is not valid. Fix it, then try again.`;
  };
  const submitted = () => {
    state.remark = "";
  };
  form.getRootNode().addEventListener("invalid", refused, options);
  form.getRootNode().addEventListener("submit", submitted, options);
}

/**
 * A page may move the focus while it is typed in. Keys follow it into a text field, such as the
 * next box of a code, and nowhere else: a space would press a button.
 * @param {Element} field
 * @returns {Set<Element>} The fields that get keys, as they come.
 */
export function blockStrayKeys(field) {
  const { state } = watching;
  const fields = new Set([field]);
  const check = (/** @type {Event} */ event) => {
    const focus = activeElement();
    if (!event.isTrusted || encloses(field, focus)) return;
    if (focus && holdsText(focus)) {
      if (isSecret(field)) markSecret(focus);
      fields.add(focus);
      return;
    }
    cancelEvent(event);
    state.remark ||= `The focus left ${describe(field)}, so the rest of the text was held back.`;
  };
  addEventListener("keydown", check, { capture: true, signal: state.stop.signal });
  return fields;
}

/** Lets the tasks that the action queued run, then ends the watch and tells what it saw. */
export async function settle() {
  await scheduler.postTask(() => {}, { priority: "user-visible" });
  const { changed, download, missed, remark, stop } = watching.state;
  stop.abort();
  watching = newWatch();
  return { changed, download, missed, remark };
}
