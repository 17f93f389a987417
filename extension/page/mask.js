// Hides secrets for the moment of a screenshot. An animation does it, because
// that changes no markup, works under any content policy, and ends by itself.
import { rootsOf, selectAll } from "./dom.js";
import { frameIdOf } from "./probe.js";
import { holdsText, isSecret, rawValue } from "./secrets.js";

const maskLimitMs = 60_000;
const paintLimitMs = 250;

/** The elements behind the texts that were last listed. @type {Element[]} */
let textOwners = [];
/** @type {Animation[]} */
let masks = [];

/**
 * Lists the texts in the picture, for the runner to say which hold secrets.
 * @param {{height: number}} args The height of a full-page picture, or 0 for the view.
 */
export function visibleTexts({ height }) {
  /** @type {Map<Element, string>} */
  const texts = new Map();
  for (const root of rootsOf(document)) {
    const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
      const owner = node.parentElement ?? (root instanceof ShadowRoot ? root.host : null);
      if (owner && node.nodeValue?.trim()) texts.set(owner, (texts.get(owner) ?? "") + node.nodeValue);
    }
  }
  for (const field of selectAll("input, textarea").filter(holdsText)) texts.set(field, rawValue(field));
  const [top, bottom] = height ? [-scrollY, height - scrollY] : [0, innerHeight];
  textOwners = [...texts.keys()].filter((owner) => {
    const box = owner.getBoundingClientRect();
    return box.height > 0 && box.bottom > top && box.top < bottom;
  });
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return {
    texts: textOwners.map((owner) => texts.get(owner)),
    width: scrollWidth,
    height: scrollHeight,
    ratio: devicePixelRatio,
  };
}

/**
 * Masks secret fields, the listed texts at these places, and every frame that is not named. It returns how many.
 * @param {{texts: number[], frames: string[]}} args
 */
export async function mask({ texts, frames }) {
  const fields = selectAll("input, textarea, select, [contenteditable]").filter(
    (each) => rawValue(each) && isSecret(each),
  );
  const unread = selectAll("iframe, frame").filter((each) => !frames.includes(frameIdOf(each)));
  const hidden = new Set([...fields, ...unread, ...texts.flatMap((index) => textOwners[index] ?? [])]);
  const grey = { filter: "contrast(0)", backgroundColor: "gray" };
  unmask();
  masks = [...hidden].filter((each) => each.checkVisibility()).map((each) => each.animate([grey, grey], maskLimitMs));
  if (masks.length > 0) await painted();
  return masks.length;
}

/** A background tab may draw no frames, hence the timer. */
function painted() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, paintLimitMs);
  });
}

export function unmask() {
  for (const animation of masks) animation.cancel();
  masks = [];
  textOwners = [];
}
