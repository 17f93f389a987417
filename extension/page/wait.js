// The page's side of a wait.
import { isShown, nameOf, roleOf } from "./aria.js";
import { activeElement, collapseSpace, isDisabled, Refusal } from "./dom.js";
import { matching } from "./locate.js";
import { isSecret, rawValue } from "./secrets.js";
import { textOf } from "./snapshot.js";
import { elementById, fieldOf } from "./targets.js";

/** A stylesheet, a shadow tree or a script that sets a value changes the page with no event. */
const recheckMs = 200;
/** A busy page is checked at most this often. */
const burstMs = 15;
const frameLimitMs = 50;
/** A page that has not changed for this long is at rest. */
const restMs = 80;
const restLimitMs = 600;
/** A search field usually waits up to this long for more keys. */
const debounceMs = 450;
const movingProperties = /^(opacity|visibility|transform|translate|scale|left|right|top|bottom|(max)?(height|width))$/i;

/** Whether the page was still changing when the last wait for its rest ran out. */
let restless = false;

/**
 * Whether some element here is in a state, or has a text or a value.
 * @param {{id?: number, query?: import("./locate.js").Query, state?: string, text?: string, value?: string, equals?: boolean}} args
 */
export function conditionMet({ id, query, state, text, value, equals }) {
  const whole = !id && !query;
  const named = query ? matching(query) : [id ? elementById(id) : document.body];
  const elements = named.flatMap((element) => (element?.isConnected ? element : []));
  if (text !== undefined) {
    const candidates = whole && equals ? matching({ text }) : elements;
    const wanted = collapseSpace(text);
    const fits = (/** @type {string} */ shown) => (equals ? shown === wanted : shown.includes(wanted));
    return candidates.some((element) => (element === document.body || isShown(element)) && fits(textOf(element)));
  }
  if (value !== undefined) return elements.some((element) => hasValue(fieldOf(element) ?? element, value, equals));
  if (state === "attached") return elements.length > 0;
  return elements.some((element) => isShown(element) && !(state === "enabled" && isDisabled(element)));
}

/** @param {Element} field @param {string} wanted @param {boolean | undefined} equals */
function hasValue(field, wanted, equals) {
  // Guessing part by part would read the secret out.
  if (!equals && isSecret(field)) throw new Refusal('A secret field can only be awaited with match "equals".');
  const values = field instanceof HTMLSelectElement ? [field.value, rawValue(field)] : [rawValue(field)];
  return values.some((value) => (equals ? value === wanted : value.includes(wanted)));
}

/** Resolves when the page may have changed. */
export async function nextChange() {
  const { promise, resolve } = Promise.withResolvers();
  const changed = () => setTimeout(resolve, burstMs);
  const observer = new MutationObserver(changed);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener("input", changed, true);
  setTimeout(resolve, recheckMs);
  await promise;
  observer.disconnect();
  removeEventListener("input", changed, true);
}

/** Resolves once the page has drawn a frame. A tab that nobody looks at may draw none. */
export async function nextFrame() {
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, frameLimitMs);
  });
}

/**
 * Resolves when the page has stopped changing, or soon if it never does.
 * @param {{lingerMs: number, typed: boolean}} args How long a page that does nothing at first is given to start.
 */
export async function comeToRest(args) {
  if (self.closed) return { closing: true };
  const lingerMs = args.typed && isSearchField(activeElement()) ? debounceMs : args.lingerMs;
  const limitMs = lingerMs + (restless ? restMs : restLimitMs);
  let changedAt = 0;
  const observer = new MutationObserver(() => {
    changedAt = performance.now();
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const start = performance.now();
  const isBusy = () => (changedAt ? performance.now() - changedAt < restMs : performance.now() - start < lingerMs);
  do await nextFrame();
  while ((isBusy() || isAnimating()) && performance.now() - start < limitMs);
  observer.disconnect();
  restless = changedAt > 0 && isBusy();
  return { changed: changedAt > 0, closing: self.closed };
}

/** @param {Element | null} field */
export function isSearchField(field) {
  return field !== null && /search|filter|find|combobox/i.test(`${roleOf(field)} ${nameOf(field)} ${field.id}`);
}

/** Whether something is about to finish opening, closing or moving. */
function isAnimating() {
  return document.getAnimations().some(({ effect, playState, currentTime }) => {
    const left = Number(effect?.getComputedTiming().endTime) - Number(currentTime);
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || !(left < restLimitMs)) return false;
    return effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => movingProperties.test(name)));
  });
}
