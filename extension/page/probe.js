// What a script cannot find out alone: closed shadow roots, and which frame an
// iframe holds. `probe` lists the elements to ask about; the debugger answers
// through `storeProbed`.
import { wordSet } from "./aria.js";
import { closedRoots, isVisible, selectAll, shadowOf } from "./dom.js";
import { target } from "./targets.js";

const hostTags = wordSet("article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span");
const probeLimit = 400;

/** @type {WeakMap<Element, string>} */
const frameIds = new WeakMap();
/** One list for all probes, as the debugger keeps alive each value that it is given. @type {Element[]} */
const probed = [];

/** @type {WeakSet<Element>} */
const everProbed = new WeakSet();

/** Whether the page may show something that only a probe would find. */
export function needsProbe() {
  const isNewHost = (/** @type {Element} */ each) =>
    each.localName.includes("-") && !everProbed.has(each) && !shadowOf(each) && each.checkVisibility();
  return selectAll("*").some((each) => isShownFrame(each) || isNewHost(each));
}

/** @param {Element} element */
function isShownFrame(element) {
  return (element.localName === "iframe" || element.localName === "frame") && isVisible(element);
}

/** The visible frames, then the elements that may have a closed root, the likeliest first. */
export function probe() {
  const all = selectAll("*");
  const hosts = all.filter((each) => (hostTags.has(each.localName) || each.localName.includes("-")) && !shadowOf(each));
  const likely = hosts.filter((each) => isLikelyHost(each) && each.checkVisibility());
  const others = hosts.filter((each) => !isLikelyHost(each));
  const frames = all.filter(isShownFrame);
  probed.splice(0, probed.length, ...frames, ...[...likely, ...others].slice(0, probeLimit));
  for (const element of probed) everProbed.add(element);
  return probed;
}

/** @param {Element} element */
function isLikelyHost(element) {
  return element.localName.includes("-") || (!element.firstElementChild && !element.textContent?.trim());
}

/** @param {string[]} ids The frame of each probed element, or "". @param {ShadowRoot[]} roots */
export function storeProbed(ids, ...roots) {
  for (const [index, element] of probed.entries()) {
    const id = ids[index];
    if (id) frameIds.set(element, id);
  }
  for (const root of roots) closedRoots.set(root.host, root);
}

/** @param {Element} element */
export function frameIdOf(element) {
  return frameIds.get(element) ?? "";
}

/** The frames that an element is or holds. @param {import("./targets.js").Handle} handle */
export function framesIn(handle) {
  const element = target(handle);
  return [element, ...selectAll("iframe, frame", element)].map(frameIdOf).filter(Boolean);
}
